"""Names each clause's place as a reader would cite it: "§ 7 (2)", "7.1", "7. Returns" or "Returns, 2"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from klausel.segment.lines import Line
from klausel.segment.outline import Section

_LONGEST_NAME = 32  # characters
_WHOLE = ("section", "dotted")  # styles of number that name a place by themselves
_RUN_IN_TITLE = re.compile(r"([^\W\d][^.:!?]{2,40}?)[.:] (?=[^\Wa-z])")


class Place(NamedTuple):
    number: str  # "" where neither the clause nor its section has one
    citation: str


def places(sections: Sequence[Section]) -> list[Place]:
    """One for each clause of each section."""
    found = [(section, place) for section in sections for place in _places_in(section)]
    # Numbers start afresh in each part of the terms, and in each document of a page.
    parts = defaultdict(set)
    for section, place in found:
        parts[place.citation].add(section.part and section.part.span)
    return [_with_part(section, place) if len(parts[place.citation]) > 1 else place for section, place in found]


def _places_in(section: Section) -> Iterator[Place]:
    heading, firsts = section.heading, [clause[0] for clause in section.clauses]
    above, name = _label(heading), _name(heading.body) if heading else ""
    for position, (first, own) in enumerate(zip(firsts, _own_numbers(firsts), strict=True), 1):
        number = _nested([above, *own] if not (own and own[0].whole) else own)
        if own and (above or own[0].whole):
            yield Place(number, number)
        elif own:
            yield Place(number, f"{name}, {number}" if name else _numbered_name(own, first))
        elif heading and above:
            yield Place(number, number if above.whole else f"{heading.number} {name}")
        elif heading and not any(map(_label, firsts)):
            yield Place("", f"{name}, {position}" if len(firsts) > 1 else name)
        else:
            yield Place("", name or _name(first.body))


class _Label(NamedTuple):
    text: str
    style: str
    depth: int  # in a list

    @property
    def whole(self) -> bool:
        return self.style in _WHOLE


def _label(line: Line | None) -> _Label | None:
    if not line or line.numbering in ("", "bullet"):
        return None
    text = line.number.strip("(). ").replace(". ", ".") if line.numbering == "dotted" else line.number.rstrip(".")
    return _Label(text, line.numbering, line.block.list_depth)


def _own_numbers(firsts: Sequence[Line]) -> list[list[_Label]]:
    """For each clause its number, after those of the clauses that it is an item of: 7.1, then a)."""
    paths: list[list[_Label]] = []
    open_labels: list[_Label] = []
    waiting = 0  # unnumbered paragraphs, which belong to the number above only if the numbering goes on below
    for first in firsts:
        if label := _label(first):
            peers = [at for at, other in enumerate(open_labels) if other[1:] == label[1:] or other.depth > label.depth]
            level = 0 if label.whole else peers[0] if peers else len(open_labels)
            paths[len(paths) - waiting :] = [open_labels[:1]] * waiting
            open_labels, waiting = [*open_labels[:level], label], 0
            paths.append(open_labels)
        else:
            waiting += 1
            paths.append([])
    return paths


def _nested(labels: Sequence[_Label | None]) -> str:
    present = [label.text for label in labels if label]
    return " ".join([*present[:1], *(f"({text.removeprefix('Nr.').strip('()[] .')})" for text in present[1:])])


def _numbered_name(own: Sequence[_Label], first: Line) -> str:
    """A bare "3" says little, so the title that opens the clause goes with it."""
    title = _RUN_IN_TITLE.match(first.body)
    return f"{first.number} {_name(title[1])}" if title and len(own) == 1 and _label(first) else _nested(own)


def _with_part(section: Section, place: Place) -> Place:
    if not section.part:
        return place
    label = _label(section.part)
    return Place(place.number, f"{label.text if label else _name(section.part.body)}, {place.citation}")


def _name(text: str) -> str:
    text = text[: 4 * _LONGEST_NAME].strip(" .:-–—*#")
    short = shorten(text, _LONGEST_NAME, placeholder="…")
    return short if len(short) > 1 else f"{text[:_LONGEST_NAME]}…"
