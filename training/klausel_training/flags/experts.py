"""Agreement with people who labelled the same terms for other ends: a check that owes nothing to our labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from klausel.report import Clause
from klausel_training import metrics
from klausel_training.cases import letters
from klausel_training.corpora import Document, agb_de_rows
from klausel_training.tables import Figures


def agreement(corpora: Path, flagged: Sequence[tuple[Document, Sequence[Clause], Sequence[set[int]]]]) -> Figures:
    """Each document comes with its reported clauses, and the labelled ones that each of them overlaps."""
    rows = {}
    for source, doubted in (("agb-de", _void), ("unfair-tos", _unfair)):
        theirs: list[bool] = []
        ours: list[bool] = []
        for document, clauses, overlaps in flagged:
            if document.source == source:
                shown = set().union(*(own for clause, own in zip(clauses, overlaps, strict=True) if clause.flags))
                theirs += doubted(corpora, document)
                ours += (number in shown for number in range(len(document.clauses)))
        if theirs:
            truth, found = np.array(theirs), np.array(ours)
            shares = {"precision": metrics.precision(truth, found), "recall": metrics.recall(truth, found)}
            rows[f"clauses, against the experts of {source}"] = {"doubted": sum(theirs), **shares}
    return rows


def _void(corpora: Path, document: Document) -> Iterator[bool]:
    rows = agb_de_rows(corpora / document.source / document.labels["path"])
    return (float(rows[clause["row"]]["void"]) == 1 for clause in document.labels["clauses"])


def _unfair(corpora: Path, document: Document) -> Iterator[bool]:
    """A clause is unfair if it holds a sentence with a tag of degree 2 or 3."""
    root, name = corpora / document.source / "corpus", Path(document.labels["path"]).name
    texts, tags = (
        (root / part / document.language / "original" / name).read_text(encoding="utf-8").split("\n")
        for part in ("sentences", "tags")
    )
    unfair = [letters(text) for text, own in zip(texts, tags, strict=True) if any(t[-1] in "23" for t in own.split())]
    return (any(sentence in letters(clause.text) for sentence in unfair if sentence) for clause in document.clauses)
