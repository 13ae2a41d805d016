"""Cuts many texts into words at once, as array arithmetic. Stored models depend on these very hashes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import MULTIPLIER, scrambled
from klausel.inference.ngrams import Grams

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
        self.word_keys: NDArray[np.uint64] = scrambled(np.add.reduceat(terms, firsts))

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


def _rolling(values: NDArray[np.uint64], n: int, count: int) -> NDArray[np.uint64]:
    keys = values[:count] + np.uint64(n << 40)
    for offset in range(1, n):
        keys = keys * MULTIPLIER + values[offset : offset + count]
    return keys
