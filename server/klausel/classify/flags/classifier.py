"""Scores sentences for the kinds of unfairness that experts tagged in terms of service: one linear model."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import matmul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.classify.flags.terms import Terms
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import SparseRows
from klausel.inference.tokens import Tokens
from klausel.inference.weights import Arrays
from klausel.lang import Language

TAGS = ("a", "ch", "cr", "j", "law", "ltd", "pinc", "ter", "use")
"""Arbitration, changes, content removal, jurisdiction, choice of law, liability, privacy terms, termination, by use."""

_BATCH = 128  # sentences
_SHARES = (0.8, 0.6, 0.7, 0.3)  # the lengths of the four parts of a feature vector

Ideas = dict[str, list[str]]
Parts = list[SparseRows]  # words, characters, ideas and the neighbours' ideas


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

    def batches(self, terms: Terms, sentences: Sequence[int] | None = None) -> Iterator[Parts]:
        """The features of these sentences, or of all. A batch at a time, so that a huge text takes no more memory."""
        everything = np.arange(len(terms.sentences))
        numbers = everything if sentences is None else np.array(sentences)
        near = np.intersect1d(np.add.outer(numbers, [-2, -1, 0, 1]), everything)
        excerpt = Terms.of_sentences([terms.sentences[number] for number in near], terms.language)
        held = np.zeros((len(everything) + 3, len(self.ideas)), dtype=bool)  # two rows before, one after
        for column, cues in enumerate(self.ideas.values()):
            if holding := excerpt.holding(cues):
                held[near[list(holding)] + 2, column] = True
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            words, characters = _grams([terms.sentences[number] for number in batch])
            # A list item continues its lead-in, so the ideas of the neighbours count too.
            around = _unit_rows(held[batch + 1] + 0.6 * held[batch] + 0.6 * held[batch + 3])
            parts = [self.words.tfidf(words), self.characters.tfidf(characters), _pairs(held[batch + 2]), around]
            yield [part.scaled(share) for part, share in zip(parts, _SHARES, strict=True)]


def _pairs(ideas: NDArray[np.bool_]) -> SparseRows:
    """A column for each idea and each pair of ideas."""
    first, second = np.triu_indices(ideas.shape[1])
    return _unit_rows(ideas[:, first] & ideas[:, second])


def _unit_rows(values: NDArray[Any]) -> SparseRows:
    rows, columns = np.divmod(np.flatnonzero(values), values.shape[1])
    entries = values[rows, columns].astype(np.float32)
    entries /= np.sqrt(np.bincount(rows, entries**2))[rows]
    return SparseRows(entries, rows, columns, values.shape)


def _grams(sentences: list[str]) -> tuple[Grams, Grams]:
    tokens = Tokens(sentences)
    return tokens.words(1) + tokens.words(2), tokens.characters(5)


@dataclass(frozen=True)
class Classifier:
    features: Features
    weights: NDArray[np.float32]  # a row per feature, a column per tag
    bias: NDArray[np.float32]
    sure_from: NDArray[np.float32]  # per tag, the score from which a shopper may be told; infinite if never

    def scores(self, terms: Terms, sentences: Sequence[int] | None = None) -> NDArray[np.float32]:
        """A row per sentence, a column per tag. A sentence counts as unfair if its best score is 0 or more."""
        scores = [np.empty((0, len(TAGS)), dtype=np.float32)]
        for parts in self.features.batches(terms, sentences):
            weights = np.split(self.weights, np.cumsum([part.shape[1] for part in parts[:-1]]))
            scores.append(sum(map(matmul, parts, weights), self.bias))
        return np.concatenate(scores)

    def sure(self, terms: Terms, sentences: Sequence[int]) -> set[tuple[int, str]]:
        """Which of these sentences surely have which tag."""
        if not sentences:
            return set()
        sure = np.argwhere(self.scores(terms, sentences) >= self.sure_from).tolist()
        return {(sentences[row], TAGS[column]) for row, column in sure}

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
