"""Puts lines together into clauses under their headings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from klausel.report import Clause
from klausel.segment.lines import Line
from klausel.segment.roles import OUTSIDE

_WRAPPED_LINE = 45  # characters; a shorter line without a full stop is an address line or a form field


def assemble(lines: Sequence[Line], roles: Sequence[str]) -> tuple[Clause, ...]:
    return tuple(
        Clause(
            heading=heading.block.text if heading else "",
            part=part.block.text if part else "",
            text=_joined(members),
            number=_citation(heading, members[0]),
            span=(members[0].span[0], members[-1].span[1]),
        )
        for part, heading, members in _grouped(lines, roles)
        if any(character.isalpha() for line in members for character in line.body)
    )


def _grouped(lines: Sequence[Line], roles: Sequence[str]) -> Iterator[tuple[Line | None, Line | None, list[Line]]]:
    part: Line | None = None
    heading: Line | None = None
    members: list[Line] = []
    for line, role, role_above in zip(lines, roles, [OUTSIDE, *roles], strict=False):
        if members and (role != "continuation" or line.span[0] != members[-1].span[1]):
            yield part, heading, members
            members = []
        if role == "heading":
            if role_above == "heading":
                part = heading
            if part and _is_peer(line, part):
                part = None
            heading = line
        elif role != OUTSIDE:
            members.append(line)
    if members:
        yield part, heading, members


def _is_peer(heading: Line, part: Line) -> bool:
    """Whether a heading ends a part rather than standing under it."""
    level, part_level = heading.block.heading_level, part.block.heading_level
    if level and part_level and level != part_level:
        return level < part_level
    return heading.numbering == part.numbering and bool(part.numbering or part_level)


def _joined(members: Sequence[Line]) -> str:
    parts = [members[0].block.text]
    for above, line in pairwise(members):
        broken_sentence = len(above.body) >= _WRAPPED_LINE and above.body[-1] not in ".:;!?" and not line.numbering
        parts += [" " if broken_sentence else "\n", line.block.text]
    return "".join(parts)


def _citation(heading: Line | None, first: Line) -> str:
    """The clause's number as a reader would cite it: "6.1", or "§ 6 (1)" with the number of its section."""
    section, own = (line.number.rstrip(".") if line and line.numbering != "bullet" else "" for line in (heading, first))
    if first.numbering in ("section", "dotted") or not section:
        return own
    return f"{section} ({own.strip('()[] .')})" if own else section
