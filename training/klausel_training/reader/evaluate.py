"""Scores the page reader on labelled documents: does it find the terms, all and only them, cut in the right places?"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from klausel.report import Report
from klausel.segment.finder import find_terms
from klausel.segment.model import ReaderModel
from klausel.segment.roles import OUTSIDE
from klausel_training.reader.examples import Example, examples


def evaluate(corpora: Path, models: Path, split: str) -> dict[str, dict[str, float]]:
    model = ReaderModel.load(models)
    chosen = [example for example in examples(corpora) if example.split == split]
    return figures((example, find_terms(example.page, model)) for example in chosen)


def figures(results: Iterable[tuple[Example, Report]]) -> dict[str, dict[str, float]]:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example, report in results:
        totals[f"{example.name.partition('/')[0]} {example.language}"].update(tally(example, report))
    return {
        row: {
            "detection": 2 * count["detected rightly"] / max(1, count["detected"] + count["terms"]),
            "coverage": count["covered"] / max(1, count["clause text"]),
            "purity": count["pure"] / max(1, count["reported text"]),
            "boundaries": 2 * count["right starts"] / max(1, count["starts"] + count["reported starts"]),
        }
        for row, count in sorted(totals.items())
    }


def tally(example: Example, report: Report) -> Counter[str]:
    count = Counter({"terms": int(example.is_terms), "detected": int(report.is_terms)})
    if not example.is_terms:
        return count
    starts = {clause.span[0] for clause in report.clauses}
    count.update({"detected rightly": int(report.is_terms), "reported starts": len(starts)})
    for line, role in zip(*example.labelled_lines(), strict=True):
        size = line.span[1] - line.span[0]
        reported = any(clause.span[0] <= line.span[0] < clause.span[1] for clause in report.clauses)
        in_clause = role in ("start", "continuation")
        count["clause text"] += size * in_clause
        count["covered"] += size * (in_clause and reported)
        count["reported text"] += size * reported
        count["pure"] += size * (reported and role != OUTSIDE)
        count["starts"] += role == "start"
        count["right starts"] += role == "start" and line.span[0] in starts
    return count
