"""Joins the reports of a shop's documents into one, in which a text that the shop shows twice counts once."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from klausel.lang.folding import folded
from klausel.report import Clause, Fact, Report
from klausel.rules.conflicts import reconciled, stated
from klausel.rules.facts.groups import fact_groups

MAX_REPORTS = 50
_PHRASE = 4  # words
_LEAST_SHARE_OF_A_COPY = 0.8
_MOST_SHARED_BY_CHANCE = 0.3
_WORD = re.compile(r"\w+")

Phrase = tuple[str, ...]


class MergeRequest(Struct, frozen=True):
    """The body of `POST /v1/merge`."""

    reports: Annotated[tuple[Report, ...], Meta(min_length=1, max_length=MAX_REPORTS)]  # the most binding first
    copies: Annotated[tuple[Report, ...], Meta(max_length=MAX_REPORTS)] = ()  # only looked up, and never added


class Part(Struct, frozen=True):
    """What became of one report."""

    repeats: bool  # it added nothing
    clauses: tuple[int | None, ...]  # where each of its clauses stands in the merged report


class Merged(Struct, frozen=True):
    report: Report
    parts: tuple[Part, ...]  # of the reports, then of the copies


def merge(reports: Sequence[Report], copies: Sequence[Report] = ()) -> Merged:
    known = _Known()
    parts = [known.find(report) if known.has(report) else known.add(report) for report in reports]
    added = [report for report, part in zip(reports, parts, strict=True) if not part.repeats]
    return Merged(joined(added), (*parts, *map(known.find, copies)))


def joined(reports: Sequence[Report]) -> Report:
    """The date, the audience and the language are those of the first report: the terms that the shopper accepts."""
    clauses = tuple(clause for report in reports for clause in report.clauses)
    firsts = accumulate((len(report.clauses) for report in reports), initial=0)
    facts = reconciled(
        _shifted(fact, first) for report, first in zip(reports, firsts, strict=False) for fact in report.facts
    )
    documents = tuple(document for report in reports for document in report.each_document())
    return Report(
        is_terms=any(report.is_terms for report in reports),
        language=reports[0].language,
        reason=None if clauses else reports[0].reason,
        dated=reports[0].dated,
        audience=reports[0].audience,
        unread=tuple(unread for report in reports for unread in report.unread),
        clauses=clauses,
        facts=facts,
        fact_groups=fact_groups(facts, clauses),
        documents=documents if len(documents) > 1 else (),
    )


class _Known:
    """All that the reports so far have said."""

    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.facts: list[Fact] = []
        self._places: dict[str, int] = {}
        self._phrases: set[Phrase] = set()

    def add(self, report: Report) -> Part:
        first = len(self.clauses)
        self.clauses += report.clauses
        self.facts += report.facts
        for place, clause in enumerate(report.clauses, first):
            self._places.setdefault(clause.text, place)
            self._phrases.update(_phrases(f"{clause.heading} {clause.text}"))
        self._phrases.update(_phrases(" ".join(clause.text for clause in report.clauses)))
        return Part(False, tuple(range(first, len(self.clauses))))

    def find(self, report: Report) -> Part:
        return Part(True, tuple(self._places.get(clause.text) for clause in report.clauses))

    def has(self, report: Report) -> bool:
        """A copy may be cut into other clauses, and have a page's furniture around it.

        One altered word makes it another text: two sellers' terms often differ only in their names.
        """
        if report.unread or not {stated(fact) for fact in report.facts} <= {stated(fact) for fact in self.facts}:
            return False
        shares = [(self._known_share(clause), clause) for clause in report.clauses]
        kept = [i for i, (share, clause) in enumerate(shares) if share > _MOST_SHARED_BY_CHANCE or clause.flags]
        core = shares[kept[0] : kept[-1] + 1] if kept else []
        length = sum(len(clause.text) for _, clause in core)
        is_most = length > _LEAST_SHARE_OF_A_COPY * sum(len(clause.text) for clause in report.clauses)
        return is_most and all(share == 1 for share, _ in core)

    def _known_share(self, clause: Clause) -> float:
        if phrases := list(_phrases(clause.text)):
            return sum(phrase in self._phrases for phrase in phrases) / len(phrases)
        return float(clause.text in self._places)


def _phrases(text: str) -> Iterator[Phrase]:
    words = _WORD.findall(folded(text))
    return zip(*(words[start:] for start in range(_PHRASE)), strict=False)


def _shifted(fact: Fact, first: int) -> Fact:
    conflicts = tuple(_shifted(conflict, first) for conflict in fact.conflicts)
    return replace(fact, clause=fact.clause + first, conflicts=conflicts)
