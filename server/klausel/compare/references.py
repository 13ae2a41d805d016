"""A cross-reference that only follows its clause to a new number is no change. One to a statute always is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from klausel.compare.edition import Edition
from klausel.compare.sides import Side
from klausel.compare.words import bare, continues_reference, cue_words, is_number, starts_with_statute
from klausel.segment.numbers import leading_number

_Path = tuple[int, ...]
"""(7, 2) for "7.2", "§ 7 (2)" and "7 b)"."""

_STEP = re.compile(r"\d{1,4}|(?<![^\W\d])(?:[a-z]|[ivx]{2,4})(?![^\W\d])", re.IGNORECASE)
_LONGEST = 40  # words


class _Reference(NamedTuple):
    words: range
    paths: list[_Path]
    connectors: list[str]


def excuse_renumbered_references(old: Side, new: Side) -> None:
    moves: set[tuple[_Path, _Path]] | None = None
    for word, partner in _citing_words(old):
        before, after = _reference(old.edition, word), _reference(new.edition, partner)
        if not before or not after or before.paths == after.paths or before.connectors != after.connectors:
            continue
        moves = set(_moves(old)) if moves is None else moves
        # "Paragraph 2" may mean that of its own section.
        homes = [((), ()), (_path_of(old.edition, word)[:1], _path_of(new.edition, partner)[:1])]
        if all(
            one == other or any(_follows((*home, *one), (*new_home, *other), moves) for home, new_home in homes)
            for one, other in zip(before.paths, after.paths, strict=True)
        ):
            old.excused.update(before.words)
            new.excused.update(after.words)


def _citing_words(side: Side) -> Iterator[tuple[int, int]]:
    """With their partners."""
    cues = cue_words("sections") | cue_words("subsections")
    for word, (key, partner) in enumerate(zip(side.edition.keys, side.partners, strict=True)):
        if key in cues and partner is not None and not _is_within_reference(side.edition, word):
            yield word, partner


def _is_within_reference(edition: Edition, word: int) -> bool:
    """As the "Abs." of "§ 7 Abs. 2"."""
    return word > 0 and edition.keys[word] in cue_words("subsections") and is_number(edition.keys[word - 1])


def _reference(edition: Edition, cue: int) -> _Reference | None:
    paths: list[_Path] = [()]
    connectors: list[str] = []
    end, count = cue, 0
    for word in range(cue + 1, min(cue + _LONGEST, len(edition.keys))):
        key, before = edition.keys[word], edition.keys[word - 1]
        is_letter = _STEP.fullmatch(key) and (before in ("(", "lit") or (not paths[-1] and word == cue + 1))
        if is_number(key) or is_letter:
            paths[-1] += _path(bare(key))
            end, count = word, len(paths)
        elif key in cue_words("connectors"):
            paths.append(())
            connectors.append(key)
        elif key not in "()." and key not in cue_words("subsections") and key != edition.keys[cue]:
            break
    if not count or starts_with_statute(edition.line_of(end).text[edition.words[end].end :]):
        return None
    return _Reference(range(cue + 1, end + 1), paths[:count], connectors[: count - 1])


def _path(number: str) -> _Path:
    steps = (int(step) if step.isdigit() else leading_number(f"{step})") for step in _STEP.findall(number))
    return tuple(step if isinstance(step, int) else step.value[0] for step in steps if step is not None)


def _path_of(edition: Edition, word: int) -> _Path:
    """Of its clause. One that opens with a reference only seems to have that number."""
    clause = edition.report.clauses[edition.line_of(word).clause]
    number = leading_number(clause.text)
    is_cited = number and number.style == "section" and continues_reference(clause.text[len(number.text) :][:100])
    return () if is_cited else _path(clause.number)


def _moves(old: Side) -> Iterator[tuple[_Path, _Path]]:
    """The old and the new number of each clause, and of the sections that it stands in."""
    for words in old.edition.line_words:
        word, partner = next(((word, to) for word in words if (to := old.partners[word]) is not None), (0, None))
        if partner is not None:
            one, other = _path_of(old.edition, word), _path_of(old.other.edition, partner)
            yield from ((one[:depth], other[:depth]) for depth in range(1, min(len(one), len(other)) + 1))


def _follows(one: _Path, other: _Path, moves: set[tuple[_Path, _Path]]) -> bool:
    """What is cited within a clause, such as its second sentence, must be the same."""
    return any(
        (one[:depth], other[:depth]) in moves and one[depth:] == other[depth:] for depth in range(1, len(one) + 1)
    )
