"""Clauses as the thesis prepares them: lemmas without stop words, and labels at two levels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import joblib
import numpy as np

from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.report import Clause
from klausel_training.corpora import Document
from klausel_training.metrics import indicator, new_wording
from klausel_training.studies.cache import SEED, Cache
from klausel_training.studies.tagging import Word, tag_cached

Lemmas = list[str]

SPLITS = ("train", "validation", "test")
THESIS_SHARES = (0.68, 0.12, 0.20)
MIN_DOCUMENTS, MIN_CLAUSES = 20, 100
QUICK_CLAUSES = 250  # for each language and split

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


def quick_sample(documents: Sequence[Document]) -> list[Document]:
    chosen: list[Document] = []
    for key in product(LANGUAGES, SPLITS):
        if part := [document for document in documents if (document.language, document.split) == key]:
            chosen += sample(part, QUICK_CLAUSES / sum(len(document.clauses) for document in part))
    return chosen


def split_as_thesis(documents: Sequence[Document]) -> list[Document]:
    """A user's documents in their commonest language, dealt at random into the thesis's three shares."""
    ((language, clauses),) = Counter(document.language for document in documents for _ in document.clauses).most_common(
        1
    )
    own = [document for document in documents if document.language == language]
    topics = {at_level(topic, 1) for document in own for row in document.topics for topic in row}
    if len(own) < MIN_DOCUMENTS or clauses < MIN_CLAUSES or len(topics) < 2:
        raise UnreadableInputError(
            f"The study needs {MIN_CLAUSES} clauses of {MIN_DOCUMENTS} documents in one language, on two topics or "
            f"more. The file has {clauses} of {len(own)}, on {len(topics)}."
        )
    positions = np.random.default_rng(SEED).permutation(len(own)) / len(own)
    splits = np.searchsorted(np.cumsum(THESIS_SHARES), positions + 0.5 / len(own))
    return [replace(document, split=SPLITS[split]) for document, split in zip(own, splits, strict=True)]


def prepare(documents: Iterable[Document], language: Language, cache: Cache) -> Corpus:
    own = [document for document in documents if document.language == language]
    splits = {name: tuple(document for document in own if document.split == name) for name in SPLITS}
    if empty := [name for name, members in splits.items() if not members]:
        raise FileNotFoundError(f"The corpora have no {' or '.join(empty)} documents in the language '{language}'.")
    texts = sorted({text for document in own for clause in document.clauses for text in (clause.heading, clause.text)})
    by_text = dict(zip(texts, map(lemmas, tag_cached(texts, language, cache)), strict=True))
    return Corpus(*(Split(members, by_text) for members in splits.values()))
