"""Compares a report with a page's labels.

detection   F1 of `is_terms`
coverage    the share of the labelled clauses' letters that lie in a reported clause
purity      the share of the reported letters that belong to a labelled clause or heading
boundaries  F1 of the places where clauses start
topics      micro-F1 per labelled clause, which takes the topics of each reported clause that it shares half with;
            `topics_l1` ignores the subtopics. Those of a clause that matches no labelled one are wrong.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct

from klausel.report import Report
from klausel_training.cases import letters, place_of, share_half

_MARKER = 4  # letters that an "a)" or an "iii." may put before a clause


class LabelledClause(Struct, frozen=True):
    heading: str
    text: str
    topics: frozenset[str]


class PageLabels(Struct, frozen=True):
    headings: list[str]
    clauses: list[LabelledClause]


@dataclass(frozen=True)
class Agreement:
    right: int = 0
    reported: int = 0
    labelled: int = 0

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.reported + self.labelled)


class _Placed(NamedTuple):
    span: tuple[int, int] | None  # in the letters of the labelled clauses
    text: str
    topics: frozenset[str]


def figures(results: Iterable[tuple[PageLabels | None, Report]]) -> dict[str, float]:
    """A page without labels is not terms."""
    totals: Counter[tuple[str, str]] = Counter()
    for labels, report in results:
        for measure, agreement in _agreements(labels, report):
            totals.update({(measure, part): count for part, count in vars(agreement).items()})

    def total(measure: str) -> Agreement:
        return Agreement(**{part: count for (name, part), count in totals.items() if name == measure})

    covered, pure = total("coverage"), total("purity")
    return {
        "detection": total("detection").f1,
        "coverage": covered.right / max(1, covered.labelled),
        "purity": pure.right / max(1, pure.reported),
        **{measure: total(measure).f1 for measure in ("boundaries", "topics_l1", "topics_l2")},
    }


def _agreements(labels: PageLabels | None, report: Report) -> Iterator[tuple[str, Agreement]]:
    yield "detection", Agreement(report.is_terms and bool(labels), report.is_terms, bool(labels))
    if not labels:
        return
    texts = [letters(clause.text) for clause in labels.clauses]
    spans = pairwise(accumulate(map(len, texts), initial=0))
    labelled = [_Placed(*parts) for parts in zip(spans, texts, (c.topics for c in labels.clauses), strict=True)]
    labelled, whole = [clause for clause in labelled if clause.text], "".join(texts)
    reported = list(_placed(report, whole))

    covered = {position for clause in reported if clause.span for position in range(*clause.span)}
    yield "coverage", Agreement(len(covered), labelled=len(whole))
    headings = set(map(letters, labels.headings))
    for clause in reported:
        yield "purity", Agreement(_pure_letters(clause, headings), len(clause.text))
    starts = [clause.span[0] for clause in reported if clause.span]
    met = sum(any(abs(start - clause.span[0]) <= _MARKER for start in starts) for clause in labelled if clause.span)
    yield "boundaries", Agreement(min(met, len(starts)), len(reported), len(labelled))
    for given, wanted in _topic_pairs(reported, labelled):
        yield "topics_l2", Agreement(len(given & wanted), len(given), len(wanted))
        given, wanted = (frozenset(topic.partition(":")[0] for topic in topics) for topics in (given, wanted))
        yield "topics_l1", Agreement(len(given & wanted), len(given), len(wanted))


def _placed(report: Report, whole: str) -> Iterator[_Placed]:
    cursor = 0
    for clause in report.clauses:
        if text := letters(clause.text):
            span = place_of(text, whole, cursor)
            cursor = span[1] if span else cursor
            yield _Placed(span, text, frozenset(topic.id for topic in clause.topics))


def _pure_letters(clause: _Placed, headings: set[str]) -> int:
    if not clause.span:
        return len(clause.text) * (clause.text in headings)
    in_headings = sum(len(heading) for heading in headings if heading in clause.text)
    return min(len(clause.text), clause.span[1] - clause.span[0] + in_headings)


def _topic_pairs(
    reported: Sequence[_Placed], labelled: Sequence[_Placed]
) -> Iterator[tuple[frozenset[str], frozenset[str]]]:
    def sharing(clause: _Placed, others: Sequence[_Placed]) -> list[frozenset[str]]:
        return [other.topics for other in others if clause.span and other.span and share_half(clause.span, other.span)]

    yield from ((frozenset().union(*sharing(clause, reported)), clause.topics) for clause in labelled)
    yield from ((clause.topics, frozenset()) for clause in reported if not sharing(clause, labelled))
