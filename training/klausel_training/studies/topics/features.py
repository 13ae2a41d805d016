"""The three kinds of input that the thesis's classifiers take."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from klausel_training.studies.topics.data import Lemmas
from klausel_training.studies.topics.learner import Inputs

VOCABULARY = 10_000
MAX_LEMMAS = 80
PADDING, UNKNOWN = 0, 1


class Features(Protocol):
    def __call__(self, clauses: Sequence[Lemmas], /) -> Inputs: ...


class Tfidf:
    def __init__(self, train: Sequence[Lemmas]) -> None:
        self.vectorizer = TfidfVectorizer(token_pattern=r"\S+", max_features=VOCABULARY, ngram_range=(1, 2))
        self.vectorizer.fit(map(" ".join, train))

    def __call__(self, clauses: Sequence[Lemmas]) -> Inputs:
        return self.vectorizer.transform(map(" ".join, clauses))


class MultiInput:
    """TF-IDF, then optionally the length scaled to the training range, then a trained model's level-1 labels."""

    def __init__(
        self, train: Sequence[Lemmas], level_one: Callable[[Sequence[Lemmas]], np.ndarray], *, with_length: bool
    ) -> None:
        self.tfidf, self.level_one, self.with_length = Tfidf(train), level_one, with_length
        self.shortest, self.longest = min(map(len, train)), max(map(len, train))

    def __call__(self, clauses: Sequence[Lemmas]) -> Inputs:
        lengths = (np.array([[len(clause)] for clause in clauses]) - self.shortest) / max(
            1, self.longest - self.shortest
        )
        extras = [lengths, self.level_one(clauses)] if self.with_length else [self.level_one(clauses)]
        return sparse.hstack([self.tfidf(clauses), sparse.csr_matrix(np.hstack(extras), dtype=float)], format="csr")


class WordNumbers:
    """A clause's first lemmas, each as its rank in the training vocabulary, padded at the end."""

    def __init__(self, train: Sequence[Lemmas]) -> None:
        common = Counter(lemma for clause in train for lemma in clause).most_common(VOCABULARY - UNKNOWN - 1)
        self.numbers = {lemma: number for number, (lemma, _) in enumerate(common, UNKNOWN + 1)}

    def __call__(self, clauses: Sequence[Lemmas]) -> Inputs:
        rows = np.full((len(clauses), MAX_LEMMAS), PADDING, dtype=np.int32)
        for row, clause in zip(rows, clauses, strict=True):
            numbers = [self.numbers.get(lemma, UNKNOWN) for lemma in clause[:MAX_LEMMAS]]
            row[: len(numbers)] = numbers
        return rows
