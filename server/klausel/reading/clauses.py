"""Puts lines together into clauses under their headings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from klausel.reading.lines import Line
from klausel.reading.roles import OUTSIDE
from klausel.report import Clause

_WRAPPED_LINE = 45  # characters; a shorter line without a full stop is an address line or a form field


def assemble(lines: Sequence[Line], roles: Sequence[str]) -> tuple[Clause, ...]:
    return tuple(
        Clause(
            heading=heading.block.text if heading else "",
            text=_joined(members),
            number=_citation(heading, members[0]),
            span=(members[0].span[0], members[-1].span[1]),
        )
        for heading, members in _grouped(lines, roles)
        if any(character.isalpha() for line in members for character in line.body)
    )


def _grouped(lines: Sequence[Line], roles: Sequence[str]) -> Iterator[tuple[Line | None, list[Line]]]:
    heading: Line | None = None
    members: list[Line] = []
    for line, role in zip(lines, roles, strict=True):
        if members and (role != "continuation" or line.span[0] != members[-1].span[1]):
            yield heading, members
            members = []
        if role == "heading":
            heading = line
        elif role != OUTSIDE:
            members.append(line)
    if members:
        yield heading, members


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
