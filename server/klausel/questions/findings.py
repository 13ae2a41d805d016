"""The key facts and flags that a question is after. They lift their sentences, and are named where they answer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from klausel.report import Fact, Flag, Match, Report

# Cosines between the question and the likest of the typical ones for a fact or flag.
_NAMED_FROM = (0.62, 0.75, 0.75)  # by the rank of its match: being the best sentence is evidence too
_AS_LIKE = 0.08  # how far it may lag behind the likest of all
_LOGITS_PER_COSINE = 10


class Wanted(NamedTuple):
    id: str
    place: Match
    likeness: float

    @property
    def bonus(self) -> float:
        return (self.likeness - min(_NAMED_FROM)) * _LOGITS_PER_COSINE


def asked_for(report: Report, likeness: Mapping[str, float]) -> tuple[list[Wanted], list[Wanted]]:
    """The facts, and the flags."""
    least = max(min(_NAMED_FROM), max(likeness.values()) - _AS_LIKE)

    def wanted(findings: Iterable[tuple[int, Fact | Flag]]) -> list[Wanted]:
        return [
            Wanted(finding.id, Match(clause, finding.start, finding.end), likeness[finding.id])
            for clause, finding in findings
            if likeness.get(finding.id, 0) >= least and 0 <= clause < len(report.clauses)
        ]

    flags = ((number, flag) for number, clause in enumerate(report.clauses) for flag in clause.flags)
    return wanted((fact.clause, fact) for fact in report.facts), wanted(flags)


def answering(findings: Sequence[Wanted], matches: Sequence[Match]) -> tuple[str, ...]:
    """The ids of those whose sentence the shopper is shown."""
    named = (
        finding.id
        for match, least in zip(matches, _NAMED_FROM, strict=False)
        for finding in findings
        if finding.likeness >= least and _overlap(finding.place, match)
    )
    return tuple(dict.fromkeys(named))


def _overlap(one: Match, other: Match) -> bool:
    return one.clause == other.clause and one.start < other.end and other.start < one.end
