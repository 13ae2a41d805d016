"""Scores sentences for the kinds of unfairness that experts tagged in terms of service: one linear model."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from operator import matmul
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.flags.terms import Terms
from klausel.ngrams import Grams, Tokens, Vocabulary
from klausel.report import Language
from klausel.weights import Arrays

TAGS = ("a", "ch", "cr", "j", "law", "ltd", "pinc", "ter", "use")
"""Arbitration, changes, content removal, jurisdiction, choice of law, liability, privacy terms, termination, by use."""

_BATCH = 128  # sentences
_SHARES = (0.8, 0.6, 0.7, 0.3)  # the lengths of the four parts of a feature vector

Ideas = dict[str, list[str]]
Parts = list[sparse.csr_array]  # words, characters, ideas and the neighbours' ideas


@dataclass(frozen=True)
class Features:
    """Word 1- and 2-grams, character 5-grams, and the ideas (`lang/*/unfairness.toml`) in and around a sentence."""

    words: Vocabulary
    characters: Vocabulary
    ideas: Ideas

    @classmethod
    def fit(cls, terms: Terms, documents: NDArray[np.intp], ideas: Ideas) -> "Features":
        words, characters = (Vocabulary.fit(grams, documents) for grams in _grams(terms.sentences))
        return cls(words, characters, ideas)

    def batches(self, terms: Terms) -> Iterator[Parts]:
        """The features of one run of sentences after another, so that a huge text takes no more memory."""
        held = np.zeros((len(terms.sentences) + 3, len(self.ideas)), dtype=bool)  # two rows before, one after
        for column, cues in enumerate(self.ideas.values()):
            held[2:, column][list(terms.holding(cues))] = True
        for start in range(0, len(terms.sentences), _BATCH):
            words, characters = _grams(terms.sentences[start : start + _BATCH])
            around = held[start : start + _BATCH + 3]
            parts = [self.words.tfidf(words), self.characters.tfidf(characters), _pairs(around), _neighbours(around)]
            for part, share in zip(parts, _SHARES, strict=True):
                part.data *= share
            yield parts


def _pairs(around: NDArray[np.bool_]) -> sparse.csr_array:
    """A column for each idea and each pair of ideas."""
    first, second = np.triu_indices(around.shape[1])
    return _unit_rows(around[2:-1, first] & around[2:-1, second])


def _neighbours(around: NDArray[np.bool_]) -> sparse.csr_array:
    """The ideas of the two sentences before and the one after: a list item continues its lead-in."""
    return _unit_rows(around[1:-2] + 0.6 * around[:-3] + 0.6 * around[3:])


def _unit_rows(values: NDArray[Any]) -> sparse.csr_array:
    rows, columns = np.divmod(np.flatnonzero(values), values.shape[1])
    entries = values[rows, columns].astype(np.float32)
    entries /= np.sqrt(np.bincount(rows, entries**2))[rows]
    return sparse.csr_array((entries, (rows, columns)), shape=values.shape)


def _grams(sentences: list[str]) -> tuple[Grams, Grams]:
    tokens = Tokens(sentences)
    return tokens.words(1) + tokens.words(2), tokens.characters(5)


@dataclass(frozen=True)
class Classifier:
    features: Features
    weights: NDArray[np.float32]  # a row per feature, a column per tag
    bias: NDArray[np.float32]
    sure_from: NDArray[np.float32]  # per tag, the score from which a shopper may be told; infinite if never

    def scores(self, terms: Terms) -> NDArray[np.float32]:
        """A row per sentence, a column per tag. A sentence counts as unfair if its best score is 0 or more."""
        scores = [np.empty((0, len(TAGS)), dtype=np.float32)]
        for parts in self.features.batches(terms):
            weights = np.split(self.weights, np.cumsum([part.shape[1] for part in parts[:-1]]))
            scores.append(sum(map(matmul, parts, weights), self.bias))
        return np.concatenate(scores)

    def sure(self, terms: Terms) -> dict[str, list[int]]:
        """For each tag, the numbers of the sentences that surely have it."""
        sure = self.scores(terms) >= self.sure_from
        return {tag: np.flatnonzero(sure[:, column]).tolist() for column, tag in enumerate(TAGS)}

    def arrays(self, language: Language) -> Arrays:
        features = self.features
        arrays: Arrays = {
            "words": features.words.hashes,
            "words_idf": features.words.idf,
            "characters": features.characters.hashes,
            "characters_idf": features.characters.idf,
            "ideas": np.array(json.dumps(features.ideas)),
            "weights": self.weights.astype(np.float16),
            "bias": self.bias,
            "sure_from": self.sure_from,
        }
        return {f"{language}_{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, language: Language) -> "Classifier":
        own = {name.removeprefix(f"{language}_"): array for name, array in arrays.items()}
        words, characters = (Vocabulary(own[name], own[f"{name}_idf"]) for name in ("words", "characters"))
        features = Features(words, characters, json.loads(str(own["ideas"])))
        return cls(features, own["weights"].astype(np.float32), own["bias"], own["sure_from"])
