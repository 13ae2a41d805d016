"""Scores the key facts that the whole analysis shows, on the labelled documents and the saved pages."""

from collections import Counter, defaultdict
from pathlib import Path

from klausel.analysis import Models, analyze
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel_training.cases import corpus_cases, page_cases
from klausel_training.facts.measures import counts, figures
from klausel_training.tables import Figures


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    """One row per fact and per language. Pages have no split, and count as test if they stand beside `corpora`."""
    loaded, cases = Models.load(models), list(corpus_cases(corpora, split))
    if split == "test":
        cases += page_cases(corpora.parent / "pages")
    rows: dict[str, list[Counter[str]]] = defaultdict(list, {name: [] for name in (*FACT_TYPES, "all")})
    for case in cases:
        report = analyze(case.page(), loaded, force=True)
        opinions = [opinion["facts"] for opinion in case.opinions]
        for fact, count in counts(report.facts, opinions, case.overlaps(report.clauses)).items():
            for row in (fact, "all", case.language):
                rows[row].append(count)
    return {row: figures(documents) for row, documents in rows.items() if documents}
