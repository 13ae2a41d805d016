"""Gives each clause its topics, its group, and whether the model is unsure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from klausel.ngrams import Tokens, Vocabulary
from klausel.report import Clause, Language, Topic
from klausel.taxonomy import OTHER, group_of
from klausel.weights import load_arrays

FILE = "topics.npz"
THRESHOLD = 0.35
SURE = 0.5


def features(clauses: Sequence[Clause], vocabulary: Vocabulary) -> sparse.csr_array:
    texts, headings = Tokens([c.text for c in clauses]), Tokens([c.heading for c in clauses])
    return vocabulary.tfidf(texts.words(1) + texts.words(2)) + 0.4 * vocabulary.tfidf(headings.words(1))


@dataclass(frozen=True)
class TopicModel:
    labels: tuple[str, ...]
    vocabulary: Vocabulary
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        arrays = load_arrays(folder / FILE)
        vocabulary = Vocabulary(arrays["hashes"], arrays["idf"])
        return cls(tuple(arrays["labels"].tolist()), vocabulary, arrays["weights"] / np.float32(8), arrays["bias"])

    def scores(self, clauses: Sequence[Clause], language: Language) -> NDArray[np.float32]:
        """The probability of each of `labels` for each clause of one document."""
        return special.expit(features(clauses, self.vocabulary) @ self.weights + self.bias)

    def label(self, clauses: Sequence[Clause], language: Language) -> tuple[Clause, ...]:
        labelled = []
        for clause, scores in zip(clauses, self.scores(clauses, language) if clauses else (), strict=True):
            best, *rest = np.argsort(-scores)
            rest = [i for i in rest if scores[i] >= THRESHOLD and OTHER not in (self.labels[i], self.labels[best])]
            topics = tuple(Topic(self.labels[i], round(float(scores[i]), 3)) for i in (best, *rest))
            labelled.append(replace(clause, topics=topics, group=group_of(topics[0].id), unsure=topics[0].score < SURE))
        return tuple(labelled)
