"""Bags of n-grams, and the vocabulary that turns them into features.

An n-gram is known by a 32-bit hash and never exists as a string. That is what makes a page cost
milliseconds, and it keeps words out of the shipped vocabularies and out of the server's memory.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import HALF, MULTIPLIER, Keys
from klausel.inference.sparse import Floats, Indices, SparseRows

MIN_DOCUMENTS = 3  # a rarer term may be somebody's name


class Tally(NamedTuple):
    """Each n-gram of each text once, ordered by text: `hashes[which[i]]` occurs in text `rows[i]`."""

    hashes: NDArray[np.uint32]  # distinct and sorted
    which: Indices
    rows: Indices
    frequencies: Floats  # sublinear


@dataclass(frozen=True)
class Grams:
    """Occurrences of n-grams: `keys[i]` occurs in text number `rows[i]` of `size` texts."""

    keys: Keys
    rows: Indices
    size: int

    @classmethod
    def stacked(cls, parts: Sequence["Grams"]) -> "Grams":
        """The texts of all parts, one after the other."""
        *offsets, size = accumulate((part.size for part in parts), initial=0)
        rows = [part.rows + offset for part, offset in zip(parts, offsets, strict=True)]
        return cls(np.concatenate([part.keys for part in parts]), np.concatenate(rows), size)

    def __add__(self, other: "Grams") -> "Grams":
        return Grams(np.concatenate([self.keys, other.keys]), np.concatenate([self.rows, other.rows]), self.size)

    def regrouped(self, groups: Indices, size: int) -> "Grams":
        """The same occurrences, with those of text `i` counted for `groups[i]`: a clause from its sentences."""
        return Grams(self.keys, groups[self.rows], size)

    @cached_property
    def tally(self) -> Tally:
        """Kept, since every model that reads these n-grams starts from it."""
        pairs = (self.keys * MULTIPLIER) >> HALF << HALF | self.rows.astype(np.uint64)
        pairs, counts = np.unique(pairs, return_counts=True)
        hashes, rows = (pairs >> HALF).astype(np.uint32), pairs.astype(np.min_scalar_type(self.size))
        is_first = np.diff(hashes, prepend=~hashes[:1]) != 0
        by_row = np.argsort(rows, kind="stable")  # a radix sort, thanks to the narrow type
        frequencies = 1 + np.log(counts[by_row], dtype=np.float32)
        return Tally(hashes[is_first], is_first.cumsum()[by_row] - 1, rows[by_row].astype(np.intp), frequencies)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The n-grams that a model knows, as sorted hashes; their order is the order of the feature columns."""

    hashes: NDArray[np.uint32]
    idf: Floats

    @classmethod
    def fit(cls, grams: Grams, documents: Indices, min_documents: int = MIN_DOCUMENTS) -> "Vocabulary":
        """Learns from texts of which number `i` comes from document `documents[i]`."""
        by_document = grams.regrouped(documents, int(documents.max()) + 1)
        common = np.bincount(by_document.tally.which) >= max(min_documents, MIN_DOCUMENTS)
        idf = 1 + np.log((1 + grams.size) / (1 + np.bincount(grams.tally.which)[common]))
        return cls(grams.tally.hashes[common], idf.astype(np.float32))

    def __len__(self) -> int:
        return len(self.hashes)

    def tfidf(self, grams: Grams) -> SparseRows:
        """Sublinear TF-IDF, one row of unit length per text."""
        hashes, which, rows, frequencies = grams.tally
        places = np.searchsorted(self.hashes, hashes)
        known = np.flatnonzero((self.hashes.take(places, mode="clip") == hashes)[which])
        rows, columns = rows[known], places[which[known]]
        values = frequencies[known] * self.idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2, grams.size)).astype(np.float32)[rows]
        return SparseRows(values, rows, columns, (grams.size, len(self)))
