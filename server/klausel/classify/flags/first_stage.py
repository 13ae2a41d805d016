"""Scores every sentence of one language for every kind of flag, from its words and its heading.

Two models vote. A linear one is at its best on wording that it has seen, and a small network on new wording.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.dense import DenseNetwork
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import Floats
from klausel.inference.weights import Arrays
from klausel.lang import Language
from klausel.segment.terms import Terms

_VOCABULARIES = ("words", "characters", "pairs")
_TABLES = ("word_table", "character_table", "heading_table", "pair_table", "steps", "biases")
_MARGIN_PER_LOGIT = 0.15
_LOWEST_LOGIT = -8  # below this, one "no" is as good as another


def word_pairs(terms: Terms) -> Grams:
    """A verb and its object often stand far apart, above all in German."""
    return terms.tokens.pairs(stem=5, shortest=4, reach=6)


@dataclass(frozen=True, slots=True)
class FirstStage:
    """A table has a row per n-gram: the linear model's weight for each kind, then the network's embedding."""

    words: Vocabulary
    characters: Vocabulary
    pairs: Vocabulary
    word_table: NDArray[np.int8]
    character_table: NDArray[np.int8]
    heading_table: NDArray[np.int8]  # of words too
    pair_table: NDArray[np.int8]  # for the linear model alone
    steps: Floats  # what a unit is worth in each column
    biases: Floats
    network: DenseNetwork

    def margins(self, terms: Terms) -> Floats:
        """A row per sentence, a column per kind; 0 is the line between yes and no."""
        count = len(terms.sentences)
        words, headings = self.words.tfidf(terms.words).split(count)
        characters, _ = self.characters.tfidf(terms.characters).split(count)
        sums = words @ self.word_table + characters @ self.character_table
        sums += (headings @ self.heading_table)[terms.owners]
        linear, embedded = np.hsplit(sums * self.steps, [len(self.biases)])
        pairs, _ = self.pairs.tfidf(word_pairs(terms)).split(count)
        linear += pairs @ self.pair_table * self.steps[: len(self.biases)]
        logits = np.maximum(self.network(embedded), _LOWEST_LOGIT)
        return (linear + self.biases + _MARGIN_PER_LOGIT * logits) / 2

    def to_arrays(self, language: Language) -> Arrays:
        arrays = {name: getattr(self, name) for name in _TABLES} | dict(self.network.to_arrays("network"))
        for name in _VOCABULARIES:
            vocabulary = getattr(self, name)
            arrays |= {f"{name}.hashes": vocabulary.hashes, f"{name}.idf": vocabulary.idf.astype(np.float16)}
        return {f"{language}.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, language: Language) -> "FirstStage":
        words, characters, pairs = (
            Vocabulary(arrays[f"{language}.{name}.hashes"], arrays[f"{language}.{name}.idf"].astype(np.float32))
            for name in _VOCABULARIES
        )
        tables = {name: arrays[f"{language}.{name}"] for name in _TABLES}
        return cls(words, characters, pairs, **tables, network=DenseNetwork.from_arrays(arrays, f"{language}.network"))
