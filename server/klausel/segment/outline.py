"""Puts the lines of the terms together: lines into clauses, and clauses under the headings that are open above them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from klausel.segment.lines import Line, look
from klausel.segment.numbers import Number
from klausel.segment.roles import Role

_DEEPEST = 6  # headings above one clause

_Places = dict[tuple[str, tuple[int, ...]], int]
"""Where each number occurs for the last time."""


@dataclass(frozen=True, slots=True)
class Section:
    headings: tuple[Line, ...]  # the outermost first
    clauses: list[list[Line]]


def outline(lines: Sequence[Line], roles: Sequence[Role]) -> list[Section]:
    """Every heading comes out above a clause, or as one."""
    sections = [Section((), [])]
    units = _units(lines, roles)
    last_place = {_key(unit[0].number): unit[0].span[0] for _, unit in units if unit[0].number}
    last_number: dict[str, Number] = {}  # in the open section
    for is_heading, run in groupby(units, key=lambda unit: unit[0]):
        members = [unit for _, unit in run]
        if is_heading:
            headings = [heading for (heading,) in members]
            sections.append(Section((*_kept(sections[-1].headings, headings, last_place), *headings), []))
            last_number = {}
            continue
        for clause in members:
            if (number := clause[0].number) and number.value:
                headings_above = sections[-1].headings
                kept = _not_ended_by(number, headings_above, last_number.get(number.series))
                if kept < len(headings_above) and sections[-1].clauses:
                    sections.append(Section(headings_above[:kept], []))
                last_number[number.series] = number
            sections[-1].clauses.append(clause)
    return [section for section in sections if section.clauses]


def _units(lines: Sequence[Line], roles: Sequence[Role]) -> list[tuple[bool, list[Line]]]:
    """Each heading and each clause. A heading with nothing under it ("§ 5 Not used") is a clause."""
    units: list[tuple[bool, list[Line]]] = []
    for line, role in zip(lines, roles, strict=True):
        if role is Role.CONTINUATION and units and not units[-1][0] and units[-1][1][-1].span[1] == line.span[0]:
            units[-1][1].append(line)
        elif role is not Role.REMARK:
            units.append((role is Role.HEADING, [line]))
    stacked = _DEEPEST  # headings between this one and the next clause
    for index in reversed(range(len(units))):
        is_heading, members = units[index]
        if is_heading and (stacked >= _DEEPEST or (stacked and _ends(units[index + 1][1][0], members[0]))):
            units[index] = False, members
        stacked = stacked + 1 if units[index][0] else 0
    return units


def _ends(below: Line, heading: Line) -> bool:
    is_next = bool(below.number and heading.number and below.number.follows(heading.number))
    is_statement = (
        not heading.title and (heading.has_stop or heading.body.count(" ") > 3) and look(below) == look(heading)
    )
    return is_next or is_statement or (0 < below.block.heading_level < heading.block.heading_level and not below.title)


def _key(number: Number, step: int = 0) -> tuple[str, tuple[int, ...]]:
    return number.series, (*number.value[:-1], *(last + step for last in number.value[-1:]))


def _kept(above: Sequence[Line], run: Sequence[Line], last_place: _Places) -> Sequence[Line]:
    """Which of the open headings a run of new ones stands under."""
    new, kept = run[0], list(above)
    level, number = new.block.heading_level, new.number if new.number and new.number.value else None
    if number:
        for index, old in reversed(list(enumerate(kept))):
            if old.number and number.extends(old.number):
                return kept[: index + 1]
            if old.number and (number.follows(old.number) or (look(old) == look(new) and not number.is_first)):
                return kept[:index]
    if level:
        kept = kept[: next((i for i, old in enumerate(kept) if old.block.heading_level > level), len(kept))]
    for _ in run:
        if not kept or _stands_under(new, kept[-1], last_place):
            break
        kept.pop()
    while kept and not _stands_under(new, kept[-1], last_place) and (kept[-1].number or len(run) > 1):
        kept.pop()
    return kept[-_DEEPEST:]


def _stands_under(new: Line, old: Line, last_place: _Places) -> bool:
    level, old_level = new.block.heading_level, old.block.heading_level
    if old_level and level > old_level:
        return True
    if not old.number or not old.number.value:
        return bool(old_level and not level and not new.number)
    if new.number and new.number.value:
        return new.number.is_first and new.number.series != old.number.series and new.numbering != "dotted"
    return last_place.get(_key(old.number, 1), 0) > new.span[0]  # the numbering goes on below


def _not_ended_by(number: Number, headings: Sequence[Line], peer: Number | None) -> int:
    """How many headings stay open: a clause that opens with "§ 5" or "5.1" does not stand under "§ 4 Payment"."""
    if peer and number.follows(peer):
        return len(headings)
    for index, heading in enumerate(headings):
        if (old := heading.number) and old.value:
            is_next = number.style == "dotted" and number.value[: len(old.value)] == _key(old, 1)[1] and number.is_first
            if number.follows(old) or (is_next and old.style in ("section", "plain", "dotted")):
                return index
    return len(headings)
