"""Scores a topic model on a split of the corpora, or on a user's file."""

import logging
from collections.abc import Sequence
from pathlib import Path

from klausel.classify.topics import TopicModel
from klausel.limits import UnreadableInputError
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training.corpora import Document, all_documents
from klausel_training.tables import Figures
from klausel_training.topics.experts import agreement
from klausel_training.topics.figures import by_language, verdicts
from klausel_training.topics.spreadsheet import read_spreadsheet

log = logging.getLogger(__name__)


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    if split != "test":
        log.warning("A topic model trained on the corpora has learned from the %s split: it scores too well.", split)
    scored = [document for document in all_documents(corpora) if document.split == split]
    if not scored:
        raise UnreadableInputError(f"{corpora} holds no document of the {split} split.")
    learned = [
        clause.text for document in all_documents(corpora) if document.split != "test" for clause in document.clauses
    ]
    labelled = predictions(TopicModel.load(models), scored)
    return by_language(verdicts(scored, labelled), learned) | agreement(corpora, scored, labelled)


def evaluate_file(path: Path, models: Path) -> Figures:
    model = TopicModel.load(models)
    scored = read_spreadsheet(path, known=model.labels)
    return by_language(verdicts(scored, predictions(model, scored)))


def predictions(model: TopicModel, documents: Sequence[Document]) -> list[tuple[Clause, ...]]:
    """Each document's clauses, labelled as the server would label them."""
    return [model.label(Terms(each.clauses, each.language)) for each in documents]
