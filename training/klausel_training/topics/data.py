"""What the shipped topic model learns from. The test split is no part of it."""

from collections.abc import Iterable
from pathlib import Path

from klausel.limits import UnreadableInputError
from klausel.report import Clause
from klausel_training.corpora import LABELS, Document, all_documents, read_jsonl
from klausel_training.topics import translations

WRITTEN = "written"
DERIVED = (WRITTEN, translations.SOURCE)  # sources to learn from, but never to score or calibrate on

_WRITTEN_FILES = ("written.jsonl", "written-small-shops.jsonl", "written-platforms.jsonl")


def training_documents(corpora: Path) -> list[Document]:
    labelled = [document for document in all_documents(corpora) if document.split != "test"]
    if not labelled:
        raise UnreadableInputError(f"{corpora} holds none of the labelled documents.")
    return [*labelled, *translations.english_versions(corpora, labelled), *written_documents()]


def companies(documents: Iterable[Document]) -> list[str]:
    """Written clauses belong to none."""
    return sorted({document.group for document in documents if document.source != WRITTEN})


def written_documents() -> list[Document]:
    """The model-written clauses, each a document by itself."""
    return [
        Document(
            WRITTEN,
            line["language"],
            group=line["text"],
            split="train",
            clauses=(Clause(line["heading"], line["text"]),),
            topics=(tuple(line["topics"]),),
            labels={},
        )
        for name in _WRITTEN_FILES
        for line in read_jsonl(LABELS / name)
    ]
