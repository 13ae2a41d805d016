"""Names each clause's place as a reader would cite it: "§ 7 (2)", "7.1", "7. Returns" or "Returns, 2"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from klausel.segment.lines import Line
from klausel.segment.numbers import Number
from klausel.segment.outline import Section

_LONGEST_NAME = 32  # characters
_WHOLE = ("section", "dotted")  # styles of number that name a place by themselves
_RUN_IN_TITLE = re.compile(r"([^\W\d][^.:!?,]{2,40}?)(?:[.:]| [-–—]) (?=[A-ZÄÖÜ])")


class Place(NamedTuple):
    number: str  # "" where neither the clause nor its section has one
    citation: str


def places(sections: Sequence[Section]) -> list[Place]:
    """One for each clause of each section."""
    counted = _counted([line for s in sections for line in (*s.headings, *(clause[0] for clause in s.clauses))])
    found = [(section, place) for section in sections for place in _places_in(section, counted)]
    # Numbers start afresh in each part of the terms, and two notices have the same headings.
    rivals: defaultdict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    for section, place in found:
        rivals[place.citation][tuple(heading.block.text for heading in section.headings)] = None
    uses = {citation: Counter(chain(*map(set, paths))) for citation, paths in rivals.items() if len(paths) > 1}
    return [
        _told_apart(place, section, uses[place.citation]) if place.citation in uses else place
        for section, place in found
    ]


def _counted(firsts: Sequence[Line]) -> set[tuple[int, int]]:
    """The lines whose number counts clauses. That of "14. Januar" or "§ 312g BGB" has no neighbour."""
    numbered = [(line, line.number) for line in firsts if line.number and line.number.value]
    present = {(number.series, number.value) for _, number in numbered}
    return {
        line.span
        for line, number in numbered
        if number.is_first
        or number.style in ("bracketed", "letter")
        or (number.style == "dotted" and line.body[:1].isupper())
        or any((number.series, (*number.value[:-1], number.value[-1] + step)) in present for step in (-2, -1, 1, 2))
    }


def _places_in(section: Section, counted: set[tuple[int, int]]) -> Iterator[Place]:
    firsts = [clause[0] for clause in section.clauses]
    heading = section.headings[-1] if section.headings else None
    numbered = [line for line in section.headings if line.number and line.number.value]
    above = _from_whole([line.number for line in numbered if line.number])[-2:]
    name = _name(heading.body) if heading else ""
    is_numbered = bool(numbered) and numbered[-1] is heading
    paths = _paths([line if line.span in counted else None for line in firsts])
    # Under a heading without a number, a count that starts at 1 is that heading's own.
    is_own_count = not is_numbered and next((path[0].is_first for path in paths if path), True)
    for position, (first, path) in enumerate(zip(firsts, paths, strict=True), 1):
        title = _run_in_title(first)
        if path and (path[0].style in _WHOLE or (above and not is_own_count)):
            number = _nested(_from_whole([*above, *path]))
            yield Place(number, number)
        elif path and title and len(path) == 1 and first.number:
            yield Place(_nested(path), f"{first.number.text} {title}")
        elif path:
            yield Place(_nested(path), f"{name}, {_nested(path)}" if name else _nested(path))
        elif is_numbered:
            number = _nested(above)
            yield Place(
                number, f"{above[0].text} {name}" if above[1:] == [] and above[0].style not in _WHOLE else number
            )
        elif title or not name:
            yield Place(_nested(above), title or _name(first.body))
        else:
            yield Place(_nested(above), f"{name}, {position}" if len(firsts) > 1 and not any(paths) else name)


def _paths(firsts: Sequence[Line | None]) -> list[list[Number]]:
    """For each clause its number, after those of the clauses that it is an item of: 7.1, then a)."""
    paths: list[list[Number]] = []
    open_items: list[tuple[Number, int]] = []  # each with its depth in a list
    waiting = 0  # unnumbered paragraphs, which belong to the number above only if the numbering goes on below
    for first in firsts:
        if not first or not (number := first.number):
            waiting += 1
            paths.append([])
            continue
        depth = first.block.list_depth
        peers = (
            at for at, (old, at_depth) in enumerate(open_items) if (old.series, at_depth) == (number.series, depth)
        )
        level = next(
            peers, len(open_items) if number.is_first or number.style in _WHOLE else max(0, len(open_items) - 1)
        )
        if not number.is_first or level:
            paths[len(paths) - waiting :] = [_from_whole([old for old, _ in open_items[: level + 1]])] * waiting
        open_items, waiting = [*open_items[: min(level, 3)], (number, depth)], 0
        paths.append(_from_whole([old for old, _ in open_items]))
    return paths


def _from_whole(numbers: list[Number]) -> list[Number]:
    """ "7.1" needs no "§ 7" before it."""
    return numbers[max((at for at, number in enumerate(numbers) if number.style in _WHOLE), default=0) :]


def _nested(numbers: Sequence[Number]) -> str:
    if not numbers:
        return ""
    first, *rest = numbers
    text = ".".join(map(str, first.value)) if first.style == "dotted" else first.text.rstrip(".")
    if rest and first.style != "section":
        text = text.strip("()[] .")
    return " ".join([text, *(f"({number.text.removeprefix('Nr.').strip('()[] .')})" for number in rest)])


def _run_in_title(first: Line) -> str:
    """As in "Returns: You may ...". It must be bold or capitalised, or it could be a short sentence."""
    match = _RUN_IN_TITLE.match(first.body)
    if not match or first.block.cells or match[1].count(" ") > 4:
        return ""
    is_capitalised = all(word[0].isupper() for word in match[1].split() if len(word) > 3)
    return _name(match[1]) if is_capitalised or 0 < first.block.bold < 0.9 else ""


def _told_apart(place: Place, section: Section, uses: Counter[str]) -> Place:
    """By the outermost heading that no other place of that name has, unless the citation names it already."""
    own = next((heading for heading in section.headings if uses[heading.block.text] == 1), None)
    if not own or _name(own.body) in place.citation:
        return place
    if own.number and own.number.value and own is not section.headings[-1]:
        name = _nested([own.number])
    else:  # "Notice for goods", above "Notice", is told by "for goods"
        others = (heading.body for heading in section.headings if heading is not own)
        name = _name(min((own.body.removeprefix(f"{other} ") for other in others), key=len, default=own.body))
    return Place(place.number, f"{name}, {place.citation}")


def _name(text: str) -> str:
    text = text[: 2 * _LONGEST_NAME].strip(" .:-–—*#\u200d") or text
    if len(text) <= _LONGEST_NAME + 8:
        return text
    return f"{text[: _LONGEST_NAME + 1].rpartition(' ')[0].rstrip(' ,;:&-–') or text[:_LONGEST_NAME]}…"
