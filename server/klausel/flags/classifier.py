"""Scores sentences for the kinds of unfairness that experts tagged in terms of service: one linear model."""

import json
from dataclasses import dataclass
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

_SHARES = (0.8, 0.6, 0.7, 0.3)  # the lengths of the four parts of a feature vector

Ideas = dict[str, list[str]]


@dataclass(frozen=True)
class Features:
    """Word 1- and 2-grams, character 5-grams, and the ideas (`lang/*/unfairness.toml`) in and around a sentence."""

    words: Vocabulary
    characters: Vocabulary
    ideas: Ideas

    @classmethod
    def fit(cls, terms: Terms, documents: NDArray[np.intp], ideas: Ideas) -> "Features":
        words, characters = (Vocabulary.fit(grams, documents) for grams in _grams(terms))
        return cls(words, characters, ideas)

    def parts(self, terms: Terms) -> list[sparse.csr_array]:
        words, characters = _grams(terms)
        held = np.zeros((len(terms.sentences), len(self.ideas)), dtype=bool)
        for column, cues in enumerate(self.ideas.values()):
            held[list(terms.holding(cues)), column] = True
        parts = [self.words.tfidf(words), self.characters.tfidf(characters), _pairs(held), _neighbours(held)]
        for part, share in zip(parts, _SHARES, strict=True):
            part.data *= share
        return parts


def _pairs(held: NDArray[np.bool_]) -> sparse.csr_array:
    """A column for each idea and each pair of ideas."""
    first, second = np.triu_indices(held.shape[1])
    return _unit_rows(held[:, first] & held[:, second])


def _neighbours(held: NDArray[np.bool_]) -> sparse.csr_array:
    """The ideas of the two sentences before and the one after: a list item continues its lead-in."""
    padded = np.pad(held, ((2, 1), (0, 0)))
    return _unit_rows(padded[1:-2] + 0.6 * padded[:-3] + 0.6 * padded[3:])


def _unit_rows(values: NDArray[Any]) -> sparse.csr_array:
    rows, columns = np.divmod(np.flatnonzero(values), values.shape[1])
    entries = values[rows, columns].astype(np.float32)
    entries /= np.sqrt(np.bincount(rows, entries**2))[rows]
    return sparse.csr_array((entries, (rows, columns)), shape=values.shape)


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
