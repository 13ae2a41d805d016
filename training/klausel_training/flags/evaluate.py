"""Scores the flags of the whole analysis, from the page's markup on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from klausel.analysis import Models, analyze
from klausel.classify.flags.definitions import learned_kinds
from klausel.report import Clause
from klausel_training.cases import Case, case_of, page_cases
from klausel_training.corpora import all_documents
from klausel_training.flags.experts import agreement
from klausel_training.flags.measures import Tally, figures, tally
from klausel_training.tables import Figures


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    """Saved pages have no split. They are scored with the test split, where `pages` stands beside `corpora`."""
    loaded = Models.load(models)
    documents = [each for each in all_documents(corpora) if each.split == split and each.labels["opinions"]]
    cases = [("documents", case_of(document, corpora)) for document in documents]
    cases += [("pages", case) for case in page_cases(corpora.parent / "pages")] if split == "test" else []
    counts: dict[str, Tally] = defaultdict(Counter)
    read = []
    for origin, case in cases:
        clauses = analyze(case.page(), loaded, force=True).clauses
        read.append((clauses, case.overlaps(clauses)))
        own = _tallied(case, *read[-1])
        for row in (case.language, f"{case.language}, {origin} alone", "all"):
            counts[row].update(own)
    rows = {row: figures(own) for row, own in sorted(counts.items())}
    rows |= {kind: figures(counts["all"], [kind]) for kind in learned_kinds() if counts["all"][kind, "wanted"]}
    return rows | agreement(corpora, [(document, *own) for document, own in zip(documents, read, strict=False)])


def _tallied(case: Case, clauses: Sequence[Clause], overlaps: Sequence[set[int]]) -> Tally:
    shown = defaultdict(list)
    for clause, labelled in zip(clauses, overlaps, strict=True):
        for flag in clause.flags:
            shown[flag.id].append(labelled)
    opinions = [
        {kind: [flag["clause"] for flag in opinion["flags"] if flag["id"] == kind] for kind in learned_kinds()}
        for opinion in case.opinions
    ]
    return tally(shown, opinions)
