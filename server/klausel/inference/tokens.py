"""Cuts many texts into words at once, as array arithmetic. Stored models depend on these very hashes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import MULTIPLIER, Keys, scrambled
from klausel.inference.ngrams import Grams
from klausel.inference.sparse import Indices

_SPACE = ord(" ")
_POWERS = np.cumprod(np.full(64, MULTIPLIER))


def _fold(character: str) -> str:
    if character.isdigit():
        return "0"
    return character.lower()[0] if character.isalpha() or character in "§€$£%" else " "


_FOLDED = np.array([ord(_fold(chr(code))) for code in range(0x2100)], dtype=np.uint64)


class Tokens:
    """Texts as lower-case words; every digit is 0, and all punctuation but § € $ £ % is dropped."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.size = len(texts)
        self._joined = f" {' '.join(texts)} "
        self._as_written = np.frombuffer(self._joined.encode("utf-32-le", "replace"), dtype=np.uint32)
        self._codes = _FOLDED.take(self._as_written, mode="clip")
        self._in_word = self._codes != _SPACE
        edges = np.flatnonzero(self._in_word[1:] != self._in_word[:-1]) + 1
        self.word_starts: Indices = edges[::2]
        self._word_ends = edges[1::2]
        text_ends = np.cumsum([len(text) + 1 for text in texts], dtype=np.intp)
        self._code_rows = np.repeat(np.arange(self.size), np.diff(text_ends, prepend=0))
        self.word_rows: Indices = self._code_rows[self.word_starts]
        lengths = self._word_ends - self.word_starts
        firsts = np.cumsum(lengths) - lengths
        places = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
        terms = self._codes[self._in_word] * _POWERS[places % len(_POWERS)]
        self.word_keys: Keys = scrambled(np.add.reduceat(terms, firsts))

    def stems(self, length: int) -> Keys:
        """The key of each word, as if it ended after so many letters."""
        keys = np.zeros_like(self.word_keys)
        for place in range(length):
            at = self.word_starts + place
            keys += self._codes.take(at, mode="clip") * (at < self._word_ends) * _POWERS[place]
        return scrambled(keys)

    def capitalised(self) -> NDArray[np.bool_]:
        return (self._as_written[self.word_starts] != self._codes[self.word_starts]) & ~self.numeric()

    def numeric(self) -> NDArray[np.bool_]:
        return self._codes[self.word_starts] == ord("0")

    def attached(self, by: str) -> NDArray[np.bool_]:
        """Which words hang on the one before by one or two of these signs: "don't", "Kund/-innen"."""
        joins = self._is_one_of(by, self.word_starts - 1)
        near = self._in_word[self.word_starts - 2]
        return joins & (near | self._is_one_of(by, self.word_starts - 2) & self._in_word[self.word_starts - 3])

    def marks(self, signs: str) -> tuple[Indices, Indices, NDArray[np.uint32]]:
        """Each of these signs that is not inside a word or number: its place among `word_starts`, row and code."""
        places = np.flatnonzero(~self._in_word[1:-1] & ~(self._in_word[:-2] & self._in_word[2:])) + 1
        places = places[self._is_one_of(signs, places)]
        return places, self._code_rows[places], self._as_written[places]

    def spelling(self, word: int) -> str:
        return self._joined[self.word_starts[word] : self._word_ends[word]]

    def _is_one_of(self, signs: str, places: Indices) -> NDArray[np.bool_]:
        return _table_of(signs).take(self._as_written[places], mode="clip")

    def words(self, n: int) -> Grams:
        """Runs of `n` words within one text."""
        count = max(0, len(self.word_keys) - n + 1)
        rows = self.word_rows[:count]
        within = rows == self.word_rows[n - 1 :]
        return Grams(_rolling(self.word_keys, n, count)[within], rows[within], self.size)

    def pairs(self, stem: int, shortest: int, reach: int) -> Grams:
        """The stems of two words that stand near each other, in either order. Short words do not count."""
        is_long = self._word_ends - self.word_starts >= shortest
        keys, rows = self.stems(stem)[is_long], self.word_rows[is_long]
        firsts, seconds = np.nonzero(np.column_stack([_same_ahead(rows, gap) for gap in range(1, reach + 1)]))
        return Grams(scrambled(keys[firsts] + keys[firsts + seconds + 1]), rows[firsts], self.size)

    def characters(self, n: int) -> Grams:
        """Runs of `n` characters (3 or more) within one word and the spaces around it."""
        count = max(0, len(self._codes) - n + 1)
        within = np.logical_and.reduce([self._in_word[offset : offset + count] for offset in range(1, n - 1)])
        return Grams(_rolling(self._codes, n, count)[within], self._code_rows[:count][within], self.size)


@cache
def _table_of(signs: str) -> NDArray[np.bool_]:
    table = np.zeros(len(_FOLDED), dtype=np.bool_)
    table[[ord(sign) for sign in signs]] = True
    return table


def _same_ahead(rows: Indices, gap: int) -> NDArray[np.bool_]:
    return rows == np.concatenate([rows, np.full(gap, -1)])[gap:]


def _rolling(values: NDArray[np.uint64], n: int, count: int) -> NDArray[np.uint64]:
    keys = values[:count] + np.uint64(n << 40)
    for offset in range(1, n):
        keys = keys * MULTIPLIER + values[offset : offset + count]
    return keys
