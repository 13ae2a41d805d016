"""The UNFAIR-ToS corpus of Galassi et al. (2024): 50 terms of service, tagged by sentence, in five fixed folds."""

from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klausel.classify.flags.classifier import TAGS
from klausel.lang import Language
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.metrics import Marks, indicator

FOLDS = range(5)


@dataclass(frozen=True)
class Tagged:
    """Sentences in reading order."""

    language: Language
    texts: list[str]
    tags: Marks  # a column for each of TAGS
    documents: NDArray[np.str_]
    folds: NDArray[np.intp]

    @property
    def unfair(self) -> Marks:
        return np.asarray(self.tags.any(axis=1))

    def where(self, keep: Marks) -> "Tagged":
        texts = list(compress(self.texts, keep))
        return Tagged(self.language, texts, self.tags[keep], self.documents[keep], self.folds[keep])


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


def tagged_sentences(corpora: Path, language: Language) -> Tagged:
    root = corpora / "unfair-tos" / "corpus"
    rows = []
    for fold in FOLDS:
        for name in (root / "lists" / f"LIST_TEST_{fold}.txt").read_text(encoding="utf-8").split():
            texts, tags = (_lines(root / part / language / "original" / name) for part in ("sentences", "tags"))
            for text, given in zip(texts, tags, strict=True):
                if text.strip():
                    unfair = [tag[:-1] for tag in given.split() if tag[-1] in "23"]  # degree 1 is fair
                    rows.append((text, unfair, Path(name).stem, fold))
    texts, unfair_tags, documents, folds = map(list, zip(*rows, strict=True))
    return Tagged(language, texts, indicator(unfair_tags, TAGS), np.array(documents), np.array(folds))


def in_split(corpus: Tagged, split: str) -> Marks:
    """Which sentences belong to a company in this split of ours. Our splits cut across the authors' folds."""
    labelled = [labels for labels in read_jsonl(LABELS / "topics.jsonl") if labels["source"] == "unfair-tos"]
    splits = {labels["group"]: labels["split"] for labels in labelled}
    return np.array([splits.get(document, "train") == split for document in corpus.documents])


def written_sentences(language: Language) -> tuple[list[str], Marks]:
    """Model-written sentences in the voice of a shop, unfair and fair. For training only."""
    rows = read_jsonl(LABELS / "written-unfair.jsonl")
    return [row[language] for row in rows], indicator([row["tags"] for row in rows], TAGS)
