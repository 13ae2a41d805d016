"""A vector for every word, in one space for all languages. A word that is not known borrows from ones that are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import HALF, MULTIPLIER
from klausel.inference.sparse import Floats, Indices
from klausel.inference.tokens import Tokens
from klausel.inference.weights import Arrays

UNKNOWN = -1
_SHORTEST_PART = 4  # letters; shorter words turn up inside others by chance
_SHORTEST_MISSPELT = 4
_LONGEST_WORD = 40
_MOST_COMPOUNDS = 3_000  # in one text; real terms have a few hundred
_UNKNOWN_WEIGHT = 1.0  # as for a rare word: it is most likely a name or a product


def hashes_of(words: Sequence[str]) -> NDArray[np.uint32]:
    """Each must be one word, as `Tokens` cuts them."""
    return (Tokens(words).word_keys * MULTIPLIER >> HALF).astype(np.uint32)


class WordTable(NamedTuple):
    """From a word to a row of the lexicon."""

    hashes: NDArray[np.uint32]  # sorted
    rows: NDArray[np.int32]

    @classmethod
    def of(cls, words: Sequence[str], rows: Iterable[int]) -> Self:
        """Where a word is given twice, the first counts."""
        hashes, firsts = np.unique(hashes_of(words), return_index=True)
        return cls(hashes, np.fromiter(rows, np.int32)[firsts])

    def find(self, words: Sequence[str]) -> Indices:
        hashes = hashes_of(words)
        places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        return np.where(self.hashes[places] == hashes, self.rows[places], UNKNOWN).astype(np.intp)


class Meanings(NamedTuple):
    """Of some words."""

    directions: Floats  # of unit length, or zero
    lengths: Floats  # how much each adds to the vector of a text
    weights: Floats  # how much it matters, in a question, that the answer has this word or a like one


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Its rows are ordered by how common the words are, so that the lowest is the best guess."""

    words: WordTable
    beginnings: WordTable  # of common words, for one that is still being typed
    directions: NDArray[np.int8]
    lengths: NDArray[np.float16]
    weights: NDArray[np.float16]

    def meanings(self, words: Sequence[str]) -> Meanings:
        return self._meanings(words, self.words.find(words))

    def typed_meanings(self, words: Sequence[str], *, unfinished: bool) -> Meanings:
        """Allows for typing errors, and for an `unfinished` last word."""
        rows = self.words.find(words)
        if unfinished and words and rows[-1] == UNKNOWN:
            rows[-1] = self.beginnings.find(words[-1:])[0]
        for number in np.flatnonzero(rows == UNKNOWN).tolist():
            if _SHORTEST_MISSPELT <= len(words[number]) <= _LONGEST_WORD:
                near = self.words.find(list(_one_edit_away(words[number])))
                rows[number] = min(near[near != UNKNOWN], default=UNKNOWN)
        return self._meanings(words, rows)

    def _meanings(self, words: Sequence[str], rows: Indices) -> Meanings:
        is_known = rows != UNKNOWN
        vectors = self._vectors(rows) * is_known[:, None]
        unknown = (number for number in np.flatnonzero(~is_known).tolist() if len(words[number]) <= _LONGEST_WORD)
        numbers = list(islice(unknown, _MOST_COMPOUNDS))
        for side in (lambda word, length: word[:length]), (lambda word, length: word[-length:]):
            parts, shares = self._longest_parts([words[number] for number in numbers], side)
            vectors[numbers] += self._vectors(parts) * shares[:, None]
        weights = np.where(is_known, self.weights[rows], _UNKNOWN_WEIGHT).astype(np.float32)
        return Meanings(unit(vectors), np.linalg.norm(vectors, axis=1), weights)

    def _vectors(self, rows: Indices) -> Floats:
        return unit(self.directions[rows].astype(np.float32)) * self.lengths[rows, None]

    def _longest_parts(self, words: Sequence[str], side: Callable[[str, int], str]) -> tuple[Indices, Floats]:
        """The longest known word at one side of each, and the share of it which that is."""
        cuts = [(number, length) for number, word in enumerate(words) for length in range(_SHORTEST_PART, len(word))]
        found = self.words.find([side(words[number], length) for number, length in cuts])
        rows, shares = np.zeros(len(words), dtype=np.intp), np.zeros(len(words), dtype=np.float32)
        for cut in np.flatnonzero(found != UNKNOWN).tolist():
            number, length = cuts[cut]
            rows[number], shares[number] = found[cut], length / len(words[number])
        return rows, shares

    def to_arrays(self) -> Arrays:
        return {
            "words.hashes": self.words.hashes,
            "words.rows": self.words.rows,
            "beginnings.hashes": self.beginnings.hashes,
            "beginnings.rows": self.beginnings.rows,
            "directions": self.directions,
            "lengths": self.lengths,
            "weights": self.weights,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tables = (WordTable(arrays[f"{name}.hashes"], arrays[f"{name}.rows"]) for name in ("words", "beginnings"))
        return cls(next(tables), next(tables), arrays["directions"], arrays["lengths"], arrays["weights"])


def unit(vectors: Floats) -> Floats:
    """Along the last axis. Zero stays zero."""
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-6))


def _one_edit_away(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
