"""Scores sentences for the kinds of unfairness that experts tagged in terms of service: one linear model."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.flags.terms import Terms
from klausel.ngrams import Grams, Tokens, Vocabulary
from klausel.report import Language
from klausel.weights import Arrays

TAGS = ("a", "ch", "cr", "j", "law", "ltd", "pinc", "ter", "use")
"""Arbitration, changes, content removal, jurisdiction, choice of law, liability, privacy terms, termination, by use."""

_SHARES = (0.8, 0.6, 0.7)  # the lengths of the three parts of a feature vector

Ideas = dict[str, list[str]]


@dataclass(frozen=True)
class Features:
    """Word 1- and 2-grams, character 5-grams, and the pairs of ideas (`lang/*/unfairness.toml`) in a sentence."""

    words: Vocabulary
    characters: Vocabulary
    ideas: Ideas

    @classmethod
    def fit(cls, terms: Terms, documents: NDArray[np.intp], ideas: Ideas) -> "Features":
        words, characters = (Vocabulary.fit(grams, documents) for grams in _grams(terms))
        return cls(words, characters, ideas)

    def parts(self, terms: Terms) -> list[sparse.csr_array]:
        words, characters = _grams(terms)
        parts = (self.words.tfidf(words), self.characters.tfidf(characters), self._idea_pairs(terms))
        for part, share in zip(parts, _SHARES, strict=True):
            part.data *= share
        return list(parts)

    @cached_property
    def _pairs(self) -> tuple[NDArray[np.intp], ...]:
        return np.triu_indices(len(self.ideas))

    def _idea_pairs(self, terms: Terms) -> sparse.csr_array:
        held = np.zeros((len(terms.sentences), len(self.ideas)), dtype=bool)
        for column, cues in enumerate(self.ideas.values()):
            held[list(terms.holding(cues)), column] = True
        first, second = self._pairs
        rows, columns = np.nonzero(held[:, first] & held[:, second])
        values = np.bincount(rows).astype(np.float32)[rows] ** -0.5
        return sparse.csr_array((values, (rows, columns)), shape=(len(held), len(first)))


def _grams(terms: Terms) -> tuple[Grams, Grams]:
    tokens = Tokens(terms.sentences)
    return tokens.words(1) + tokens.words(2), tokens.characters(5)


@dataclass(frozen=True)
class Classifier:
    features: Features
    weights: NDArray[np.float32]  # a row per feature, a column per tag
    bias: NDArray[np.float32]
    sure_from: NDArray[np.float32]  # per tag, the score from which a shopper may be told; infinite if never

    def scores(self, terms: Terms) -> NDArray[np.float32]:
        """A row per sentence, a column per tag. A sentence counts as unfair if its best score is 0 or more."""
        scores, start = self.bias, 0
        for part in self.features.parts(terms):
            scores = scores + part @ self.weights[start : start + part.shape[1]]
            start += part.shape[1]
        return scores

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
