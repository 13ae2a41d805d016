"""Scores the page reader on labelled documents: does it find the terms, all and only them, cut in the right places?

Detection is judged unasked. All else is judged with `force`, as when a checkout's documents are read.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from klausel.report import Report
from klausel.segment.finder import find_terms
from klausel.segment.model import ReaderModel
from klausel.segment.roles import Role
from klausel_training.cases import letters
from klausel_training.reader.examples import Example, examples
from klausel_training.tables import Figures


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    model = ReaderModel.load(models)
    chosen = [example for example in examples(corpora) if example.split == split]
    return figures((example, find_terms(example.page, model, force=True)) for example in chosen)


def figures(results: Iterable[tuple[Example, Report]]) -> Figures:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example, report in results:
        totals[f"{example.name.partition('/')[0]} {example.language}"].update(tally(example, report))
    return {
        row: {
            "detection": 2 * count["detected rightly"] / max(1, count["detected"] + count["terms"]),
            "coverage": count["covered"] / max(1, count["clause text"]),
            "purity": count["pure"] / max(1, count["reported text"]),
            "boundaries": 2 * count["right starts"] / max(1, count["starts"] + count["reported starts"]),
            **{name: count[name] for name in ("clauses", "lost clauses", "findings", "lost findings")},
        }
        for row, count in sorted(totals.items())
    }


def tally(example: Example, report: Report) -> Counter[str]:
    count = Counter({"terms": int(example.is_terms), "detected": int(report.is_terms)})
    if not example.has_clauses:
        return count
    starts = [clause.span[0] for clause in report.clauses]

    def is_reported(position: int) -> bool:
        index = bisect_right(starts, position) - 1
        return index >= 0 and position < report.clauses[index].span[1]

    count.update({"detected rightly": int(report.is_terms and example.is_terms), "reported starts": len(starts)})
    reached: dict[int, bool] = {}  # for each labelled clause's start, whether any of it is reported
    for line, role in zip(*example.labelled_lines(), strict=True):
        start, size, reported = line.span[0], line.span[1] - line.span[0], is_reported(line.span[0])
        count["reported text"] += size * reported
        count["pure"] += size * (reported and role is not None)
        if role in (Role.START, Role.CONTINUATION):
            count.update({"clause text": size, "covered": size * reported})
            clause = start if role is Role.START else next(reversed(reached), start)
            reached[clause] = reached.get(clause, False) or reported
        if role is Role.START:
            count.update(
                {"starts": 1, "right starts": int(reported and starts[bisect_right(starts, start) - 1] == start)}
            )
    count.update({"clauses": len(reached), "lost clauses": list(reached.values()).count(False)})
    read = letters(" ".join(clause.text for clause in report.clauses))
    lost = [quote for quote in example.findings if quote not in read]
    count.update({"findings": len(example.findings), "lost findings": len(lost)})
    return count
