"""Puts the lines of the terms together: lines into clauses, clauses under their headings, headings into parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from klausel.segment.lines import Line
from klausel.segment.roles import OUTSIDE


@dataclass(frozen=True, slots=True)
class Section:
    part: Line | None  # the heading above its heading
    heading: Line | None
    clauses: list[list[Line]] = field(default_factory=list)


def outline(lines: Sequence[Line], roles: Sequence[str]) -> list[Section]:
    sections = [Section(None, None)]
    for line, role in zip(lines, roles, strict=True):
        current = sections[-1]
        if role == "heading":
            part = current.part if current.clauses else current.heading
            sections.append(Section(None if part and _is_peer(line, part) else part, line))
        elif role == "continuation" and current.clauses and current.clauses[-1][-1].span[1] == line.span[0]:
            current.clauses[-1].append(line)
        elif role != OUTSIDE:
            if current.heading and _is_next_section(line, current.heading):
                sections.append(Section(current.part, None))
            sections[-1].clauses.append([line])
    for section in sections:
        section.clauses[:] = [lines for lines in section.clauses if any(map(_has_letters, lines))]
    return [section for section in sections if section.clauses]


def _has_letters(line: Line) -> bool:
    return any(map(str.isalpha, line.body))


def _is_peer(heading: Line, part: Line) -> bool:
    """Whether a heading ends a part rather than standing under it."""
    level, part_level = heading.block.heading_level, part.block.heading_level
    if level and part_level and level != part_level:
        return level < part_level
    return heading.numbering == part.numbering and bool(part.numbering or part_level)


def _is_next_section(line: Line, heading: Line) -> bool:
    """A clause that opens with "§ 5" does not stand under "§ 4 Payment"."""
    return line.numbering == heading.numbering == "section" and not line.number.startswith(heading.number.rstrip("."))
