"""Agreement with the topics that AGB-DE's legal experts gave: a check that owes nothing to our labels."""

import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from klausel.classify.topics.taxonomy import topic_of
from klausel.report import Clause
from klausel_training import metrics
from klausel_training.corpora import LABELS, Document, agb_de_rows
from klausel_training.tables import Figures

SOURCE = "agb-de"


def expert_topics() -> dict[str, str]:
    """The experts' topic for each of ours that has a counterpart."""
    mapping = tomllib.loads((LABELS / "agb-de-topics.toml").read_text(encoding="utf-8"))
    return {ours: theirs for theirs, topics in mapping.items() for ours in topics}


def agreement(corpora: Path, documents: Sequence[Document], labelled: Sequence[Sequence[Clause]]) -> Figures:
    """The model's agreement and, as its ceiling, that of the labels it learned from."""
    experts: list[Sequence[str]] = []
    predicted: list[Sequence[str]] = []
    ours: list[Sequence[str]] = []
    for document, clauses in zip(documents, labelled, strict=True):
        if document.source == SOURCE:
            rows = agb_de_rows(corpora / SOURCE / document.labels["path"])
            experts += [rows[clause["row"]]["topics"].split(",") for clause in document.labels["clauses"]]
            predicted += [[topic.id for topic in clause.topics] for clause in clauses]
            ours += document.topics
    if not experts:
        return {}
    return {"model against experts": _figures(experts, predicted), "labels against experts": _figures(experts, ours)}


def _figures(experts: Sequence[Sequence[str]], given: Sequence[Iterable[str]]) -> dict[str, float]:
    """`any`: one of the given topics is the experts'. `first`: the main one is."""
    theirs = expert_topics()
    columns = sorted({*theirs.values(), "unmapped"})
    mapped = [[theirs.get(topic_of(label), "unmapped") for label in labels] for labels in given]
    truth, found = metrics.indicator(experts, columns), metrics.indicator(mapped, columns)
    return {
        "clauses": len(experts),
        "any": float((truth & found).any(axis=1).mean()),
        "first": float(np.mean([labels[0] in wanted for labels, wanted in zip(mapped, experts, strict=True)])),
        "micro_f1": metrics.micro_f1(truth, found),
    }
