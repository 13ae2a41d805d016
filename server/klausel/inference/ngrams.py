"""Word and character n-grams of many texts at once, as array arithmetic.

An n-gram is known by a 32-bit hash and never exists as a string. That is what makes a page cost
milliseconds, and it keeps words out of the shipped vocabularies and out of the server's memory.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

MIN_DOCUMENTS = 3  # a rarer term may be somebody's name

_SPACE = ord(" ")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(64, _MULTIPLIER))
_HALF = np.uint64(32)


def _fold(character: str) -> str:
    if character.isdigit():
        return "0"
    return character.lower()[0] if character.isalpha() or character in "§€$£%" else " "


_FOLDED = np.array([ord(_fold(chr(code))) for code in range(0x2100)], dtype=np.uint64)


@dataclass(frozen=True, slots=True)
class Grams:
    """Occurrences of n-grams: `keys[i]` occurs in text number `rows[i]` of `size` texts."""

    keys: NDArray[np.uint64]
    rows: NDArray[np.intp]
    size: int

    def __add__(self, other: "Grams") -> "Grams":
        return Grams(np.concatenate([self.keys, other.keys]), np.concatenate([self.rows, other.rows]), self.size)

    def regrouped(self, groups: NDArray[np.intp], size: int) -> "Grams":
        """The same occurrences, with those of text `i` counted for `groups[i]`: a clause from its sentences."""
        return Grams(self.keys, groups[self.rows], size)

    def tally(self) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.intp]]:
        """Each distinct (hash, row) with its count, ordered by hash."""
        pairs = (self.keys * _MULTIPLIER) >> _HALF << _HALF | self.rows.astype(np.uint64)
        pairs, counts = np.unique(pairs, return_counts=True)
        return (pairs >> _HALF).astype(np.uint32), pairs.astype(np.int32), counts


class Tokens:
    """Texts as lower-case words; every digit is 0, and all punctuation but § € $ £ % is dropped."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.size = len(texts)
        joined = f" {' '.join(texts)} ".encode("utf-32-le", "replace")
        self._codes = _FOLDED.take(np.frombuffer(joined, dtype=np.uint32), mode="clip")
        self._in_word = self._codes != _SPACE
        edges = np.flatnonzero(self._in_word[1:] != self._in_word[:-1]) + 1
        starts, lengths = edges[::2], edges[1::2] - edges[::2]
        text_ends = np.cumsum([len(text) + 1 for text in texts], dtype=np.intp)
        self._code_rows = np.repeat(np.arange(self.size), np.diff(text_ends, prepend=0))
        self.word_rows: NDArray[np.intp] = self._code_rows[starts]
        firsts = np.cumsum(lengths) - lengths
        places = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
        terms = self._codes[self._in_word] * _POWERS[places % len(_POWERS)]
        self.word_keys: NDArray[np.uint64] = _scrambled(np.add.reduceat(terms, firsts))

    def words(self, n: int) -> Grams:
        """Runs of `n` words within one text."""
        count = max(0, len(self.word_keys) - n + 1)
        rows = self.word_rows[:count]
        within = rows == self.word_rows[n - 1 :]
        return Grams(_rolling(self.word_keys, n, count)[within], rows[within], self.size)

    def characters(self, n: int) -> Grams:
        """Runs of `n` characters (3 or more) within one word and the spaces around it."""
        count = max(0, len(self._codes) - n + 1)
        within = np.logical_and.reduce([self._in_word[offset : offset + count] for offset in range(1, n - 1)])
        return Grams(_rolling(self._codes, n, count)[within], self._code_rows[:count][within], self.size)


def _scrambled(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Breaks the hash's linearity, which would make "ab cd" and "ac bd" collide."""
    return (keys ^ keys >> _HALF) * _MULTIPLIER


def _rolling(values: NDArray[np.uint64], n: int, count: int) -> NDArray[np.uint64]:
    keys = values[:count] + np.uint64(n << 40)
    for offset in range(1, n):
        keys = keys * _MULTIPLIER + values[offset : offset + count]
    return keys


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The n-grams that a model knows, as sorted hashes; their order is the order of the feature columns."""

    hashes: NDArray[np.uint32]
    idf: NDArray[np.float32]

    @classmethod
    def fit(cls, grams: Grams, documents: NDArray[np.intp], min_documents: int = MIN_DOCUMENTS) -> "Vocabulary":
        """Learns from texts of which number `i` comes from document `documents[i]`."""
        hashes, in_texts = np.unique(grams.tally()[0], return_counts=True)
        by_document = grams.regrouped(documents, int(documents.max()) + 1)
        common = np.unique(by_document.tally()[0], return_counts=True)[1] >= max(min_documents, MIN_DOCUMENTS)
        idf = 1 + np.log((1 + grams.size) / (1 + in_texts[common]))
        return cls(hashes[common], idf.astype(np.float32))

    def __len__(self) -> int:
        return len(self.hashes)

    def tfidf(self, grams: Grams) -> sparse.csr_array:
        """Sublinear TF-IDF, one row of unit length per text."""
        hashes, rows, counts = grams.tally()
        firsts = np.flatnonzero(np.diff(hashes, prepend=~hashes[:1]))  # each n-gram is looked up once, not per text
        places = np.searchsorted(self.hashes, hashes[firsts]).astype(np.int32)
        columns = np.repeat(places, np.diff(firsts, append=len(hashes)))
        known = self.hashes.take(columns, mode="clip") == hashes
        rows, columns = rows[known], columns[known]
        values = (1 + np.log(counts[known], dtype=np.float32)) * self.idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2, grams.size)).astype(np.float32)[rows]
        return sparse.csr_array((values, (rows, columns)), shape=(grams.size, len(self)))
