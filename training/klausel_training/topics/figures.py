"""How well labelled clauses, as a shopper would see them, agree with the true topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from klausel.classify.topics.taxonomy import group_of, topic_of
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause
from klausel_training import metrics
from klausel_training.corpora import Document
from klausel_training.tables import Figures


@dataclass(frozen=True, slots=True)
class Verdict:
    clause: Clause  # as the model labelled it
    truth: tuple[str, ...]
    language: Language
    document: int


def verdicts(documents: Sequence[Document], labelled: Sequence[Sequence[Clause]]) -> list[Verdict]:
    return [
        Verdict(clause, truth, document.language, number)
        for number, (document, clauses) in enumerate(zip(documents, labelled, strict=True))
        for clause, truth in zip(clauses, document.topics, strict=True)
    ]


def by_language(verdicts: Sequence[Verdict], training_texts: Sequence[str] = ()) -> Figures:
    """A row per language and, given the texts that the model learned from, one for its new wording."""
    subsets = {"": verdicts}
    if training_texts:
        is_new = metrics.new_wording((verdict.clause.text for verdict in verdicts), training_texts)
        subsets[", new wording"] = list(compress(verdicts, is_new))
    return {
        language + name: figures(chosen)
        for language in LANGUAGES
        for name, subset in subsets.items()
        if (chosen := [verdict for verdict in subset if verdict.language == language])
    }


def figures(verdicts: Sequence[Verdict]) -> dict[str, float]:
    wanted = [verdict.truth for verdict in verdicts]
    given = [[topic.id for topic in verdict.clause.topics] for verdict in verdicts]
    truth, found = _marks(wanted, given)
    coarse = _marks(*([list(map(topic_of, labels)) for labels in side] for side in (wanted, given)))
    low, high = metrics.micro_f1_interval(truth, found, [verdict.document for verdict in verdicts])
    shown = [(topic.score, topic.id in verdict.truth) for verdict in verdicts for topic in verdict.clause.topics]
    return {
        "clauses": len(verdicts),
        "micro_f1": metrics.micro_f1(truth, found),
        "low": low,
        "high": high,
        "macro_f1": metrics.macro_f1(truth, found),
        "topic_f1": metrics.micro_f1(*coarse),
        "group": float(np.mean([verdict.clause.group in map(group_of, verdict.truth) for verdict in verdicts])),
        "ece": metrics.calibration_error(*map(np.array, zip(*shown, strict=True))),
        "unsure": float(np.mean([verdict.clause.unsure for verdict in verdicts])),
    }


def _marks(*sides: Sequence[Sequence[str]]) -> list[metrics.Marks]:
    labels = sorted({label for side in sides for item in side for label in item})
    return [metrics.indicator(side, labels) for side in sides]
