"""The clauses of a report, from the outline of the terms."""

from collections.abc import Sequence
from itertools import pairwise

from klausel.report import Clause
from klausel.segment.citations import places
from klausel.segment.lines import Line
from klausel.segment.outline import Section

_WRAPPED_LINE = 45  # characters; a shorter line without a full stop is an address line or a form field


def clauses_of(sections: Sequence[Section], *, unwrap: bool = True) -> tuple[Clause, ...]:
    """`unwrap` joins the lines of a sentence that was broken at the margin."""
    clauses = [(section.headings, members) for section in sections for members in section.clauses]
    return tuple(
        Clause(
            heading=headings[-1].block.text if headings else "",
            part=" › ".join(heading.block.text for heading in headings[:-1]),
            text=_unwrapped(members) if unwrap else "\n".join(line.block.text for line in members),
            number=place.number,
            citation=place.citation,
            span=(members[0].span[0], members[-1].span[1]),
        )
        for (headings, members), place in zip(clauses, places(sections), strict=True)
    )


def _unwrapped(members: Sequence[Line]) -> str:
    parts = [members[0].block.text]
    for above, line in pairwise(members):
        broken_sentence = len(above.body) >= _WRAPPED_LINE and above.body[-1] not in ".:;!?" and not line.number
        parts += [" " if broken_sentence else "\n", line.block.text]
    return "".join(parts)
