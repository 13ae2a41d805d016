"""Counts the words of many texts by what they speak for: a language, or a kind of document."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from klausel.inference.hashing import Keys
from klausel.inference.sparse import Floats, SparseRows
from klausel.inference.tokens import Tokens


@dataclass(frozen=True, slots=True)
class WordTable:
    columns: tuple[str, ...]
    keys: Keys  # sorted
    weights: Floats  # how much each word speaks for each column

    @classmethod
    def of_lists(cls, columns: Sequence[str], lists: Sequence[str]) -> "WordTable":
        """From one text of folded words for each column."""
        tokens = Tokens(lists)
        keys, places = np.unique(tokens.word_keys, return_inverse=True)
        weights = np.zeros((len(keys), len(columns)), dtype=np.float32)
        weights[places, tokens.word_rows] = 1
        return cls(tuple(columns), keys, weights)

    def counts(self, tokens: Tokens) -> Floats:
        """A row for each text."""
        order = np.argsort(tokens.word_keys)  # sorted, they are found several times as quickly
        places = np.empty_like(order)
        places[order] = np.searchsorted(self.keys, tokens.word_keys[order])
        known = self.keys.take(places, mode="clip") == tokens.word_keys
        ones = np.ones(known.sum(), dtype=np.float32)
        return SparseRows(ones, tokens.word_rows[known], places[known], (tokens.size, len(self.keys))) @ self.weights
