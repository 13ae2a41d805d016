"""The clauses of a report, from the lines of the terms and their roles."""

from collections.abc import Sequence
from itertools import pairwise

from klausel.report import Clause
from klausel.segment.citations import places
from klausel.segment.lines import Line
from klausel.segment.outline import outline

_WRAPPED_LINE = 45  # characters; a shorter line without a full stop is an address line or a form field


def assemble(lines: Sequence[Line], roles: Sequence[str]) -> tuple[Clause, ...]:
    sections = outline(lines, roles)
    clauses = [(section, members) for section in sections for members in section.clauses]
    return tuple(
        Clause(
            heading=section.heading.block.text if section.heading else "",
            part=section.part.block.text if section.part else "",
            text=_joined(members),
            number=place.number,
            citation=place.citation,
            span=(members[0].span[0], members[-1].span[1]),
        )
        for (section, members), place in zip(clauses, places(sections), strict=True)
    )


def _joined(members: Sequence[Line]) -> str:
    parts = [members[0].block.text]
    for above, line in pairwise(members):
        broken_sentence = len(above.body) >= _WRAPPED_LINE and above.body[-1] not in ".:;!?" and not line.numbering
        parts += [" " if broken_sentence else "\n", line.block.text]
    return "".join(parts)
