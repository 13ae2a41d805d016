"""Scores who is meant on the labelled clauses, and counts the labelled flags and facts that a wrong mark would hide."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from klausel.classify.audience import AudienceModel
from klausel.report import Clause
from klausel.rules.scopes import Scopes
from klausel_training.findings.marks import MarkedTerms, marked_terms
from klausel_training.tables import Figures


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    model = AudienceModel.load(models)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for marked in marked_terms(corpora):
        if marked.document.split == split:
            counts[marked.terms.language].update(tally(marked, model.label(Scopes(marked.terms))))
    return {language: figures(own) for language, own in sorted(counts.items())}


def tally(marked: MarkedTerms, clauses: Sequence[Clause]) -> dict[str, int]:
    found = {number for number, clause in enumerate(clauses) if clause.business_only}
    is_whole = len(found) == len(clauses)
    if marked.for_businesses:
        return {"documents": 1, "found": is_whole}
    hidden = [sentence.business_only for clause in clauses for sentence in clause.sentences]
    marks = (*marked.flags, *marked.facts)
    return {
        "mistaken": is_whole,
        "clauses": len(marked.business_clauses),
        "marked": len(found),
        "right": len(found & marked.business_clauses),
        "findings": len(marks),
        "hidden": sum(hidden[mark.sentence] for mark in marks),
    }


def figures(counts: Counter[str]) -> dict[str, float]:
    return {
        **{name: counts[name] for name in ("documents", "found", "mistaken", "clauses")},
        "precision": counts["right"] / max(1, counts["marked"]),
        "recall": counts["right"] / max(1, counts["clauses"]),
        **{name: counts[name] for name in ("findings", "hidden")},
    }
