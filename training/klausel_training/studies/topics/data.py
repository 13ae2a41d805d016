"""Clauses as the thesis prepares them: lemmas without stop words, and labels at two levels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import joblib
import numpy as np

from klausel.report import Clause, Language
from klausel_training.corpora import Document
from klausel_training.metrics import indicator, new_wording
from klausel_training.studies.cache import SEED, Cache
from klausel_training.studies.tagging import Word, tag_cached

Lemmas = list[str]

SPLITS = ("train", "validation", "test")

_KEPT = re.compile(r"[^\W\d_]+|[§€]")


def lemmas(words: Iterable[Word]) -> Lemmas:
    """Digits and punctuation go; § and € stay, since they point to statutes and prices."""
    return [part for word in words if not word.is_stop for part in _KEPT.findall(word.lemma.lower())]


def at_level(topic: str, level: int) -> str:
    return topic.partition(":")[0] if level == 1 else topic


@dataclass(frozen=True)
class Split:
    documents: tuple[Document, ...]
    lemmas: dict[str, Lemmas]  # by the text of a heading or clause
    with_heading: bool = True

    @property
    def originals(self) -> list[Clause]:
        return [clause for document in self.documents for clause in document.clauses]

    @cached_property
    def clauses(self) -> list[Lemmas]:
        return [
            (self.lemmas[clause.heading] if self.with_heading else []) + self.lemmas[clause.text]
            for clause in self.originals
        ]

    @cached_property
    def fingerprint(self) -> str:
        return joblib.hash(repr((self.clauses, self.topics(2))))

    @property
    def document_of_clause(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.documents)), [len(document.clauses) for document in self.documents])

    def topics(self, level: int) -> list[list[str]]:
        return [[at_level(topic, level) for topic in row] for document in self.documents for row in document.topics]

    def truth(self, labels: Sequence[str], level: int) -> np.ndarray:
        return indicator(self.topics(level), labels)


@dataclass(frozen=True)
class Corpus:
    train: Split
    validation: Split
    test: Split

    def __iter__(self) -> Iterator[Split]:
        return iter((self.train, self.validation, self.test))

    def labels(self, level: int) -> list[str]:
        """Those of any split: one that training lacks counts as missed."""
        return sorted({topic for split in self for row in split.topics(level) for topic in row})

    @cached_property
    def new_wording(self) -> np.ndarray:
        return new_wording(*([clause.text for clause in split.originals] for split in (self.test, self.train)))

    def without_headings(self) -> "Corpus":
        return Corpus(*(replace(split, with_heading=False) for split in self))

    def with_share_of_training(self, share: float) -> "Corpus":
        return replace(self, train=replace(self.train, documents=sample(self.train.documents, share)))


def sample(documents: Sequence[Document], share: float) -> tuple[Document, ...]:
    chosen = np.random.default_rng(SEED).permutation(len(documents))[: max(1, round(share * len(documents)))]
    return tuple(documents[index] for index in sorted(chosen))


def prepare(documents: Iterable[Document], language: Language, cache: Cache) -> Corpus:
    own = [document for document in documents if document.language == language]
    splits = {name: tuple(document for document in own if document.split == name) for name in SPLITS}
    if empty := [name for name, members in splits.items() if not members]:
        raise FileNotFoundError(f"The corpora have no {' or '.join(empty)} documents in the language '{language}'.")
    texts = sorted({text for document in own for clause in document.clauses for text in (clause.heading, clause.text)})
    by_text = dict(zip(texts, map(lemmas, tag_cached(texts, language, cache)), strict=True))
    return Corpus(*(Split(members, by_text) for members in splits.values()))
