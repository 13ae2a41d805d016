"""The words and punctuation of a document's sentences in one row, and a notation for patterns over them.

Each word becomes one byte, its word class, so that a regular expression runs once over the whole document.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import Keys
from klausel.inference.sparse import Indices
from klausel.inference.tokens import Tokens
from klausel.lang.folding import respelt

Classes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_STEM_LENGTH = 5
_JOINERS = "'*:_/-·"
_START, _END = "\x02", "\x03"
_MARKS = {"comma": ",;", "colon": ":", "query": "?", "open": "([", "close": ")]", "quote": "\"'„“”«»"}
_SIGNS = {"start": _START, "end": _END, **_MARKS}
_UNLISTED = ("word", "capitalised", "number")
_FIRST_CODE = 128  # no byte from here on means anything in a regular expression


@dataclass(frozen=True, slots=True)
class Words:
    """Each sentence's start, its words and marks, and its end. A mark's key is its code point."""

    rows: Indices  # the sentence
    keys: Keys
    stems: Keys
    numbers: Indices  # among the words of the `Tokens`
    capitalised: Mask
    numeric: Mask
    attached: Mask

    @classmethod
    def of(cls, tokens: Tokens, sentences: int) -> "Words":
        """The first texts of `tokens` are the sentences."""
        mark_places, mark_rows, signs = tokens.marks("".join(_MARKS.values()))
        words, marks = np.searchsorted(tokens.word_rows, sentences), np.searchsorted(mark_rows, sentences)
        starts, mark_places = tokens.word_starts[:words], mark_places[:marks]
        word_at = np.arange(words) + np.searchsorted(mark_places, starts) + 2 * tokens.word_rows[:words] + 1
        mark_at = np.arange(marks) + np.searchsorted(starts, mark_places) + 2 * mark_rows[:marks] + 1
        lengths = 2 + sum(
            np.bincount(rows, minlength=sentences) for rows in (tokens.word_rows[:words], mark_rows[:marks])
        )
        rows = np.repeat(np.arange(sentences), lengths)
        others = np.full(len(rows), ord(_START), dtype=np.uint64)
        others[np.cumsum(lengths) - 1], others[mark_at] = ord(_END), signs[:marks]

        def spread(values: NDArray[Any], between: Any = 0) -> NDArray[Any]:
            column = np.full(len(rows), between, dtype=values.dtype)
            column[word_at] = values[:words]
            return column

        return cls(
            rows,
            spread(tokens.word_keys, others),
            spread(tokens.stems(_STEM_LENGTH), others),
            spread(np.arange(words)),
            spread(tokens.capitalised()),
            spread(tokens.numeric()),
            spread(tokens.attached(_JOINERS)),
        )


class WordClasses:
    """`listed` gives each class its words, and `groups` are shorthands for several classes.

    A word listed with a capital needs one, and one listed after an apostrophe must hang on the word before.
    """

    def __init__(self, listed: Mapping[str, str], groups: Mapping[str, str]) -> None:
        self.codes = {name: code for code, name in enumerate([*_UNLISTED, *_SIGNS, *listed], _FIRST_CODE)}
        self._members = {
            name: [self.codes[member] for member in members.split()]
            for name, members in {**{name: name for name in self.codes}, **groups}.items()
        }
        self._table = cache(self._table_of)
        entries = [(word, self.codes[name]) for name, words in listed.items() for word in respelt(words).split()]
        keys = Tokens([word for word, _ in entries]).word_keys.tolist()
        signs = [(ord(sign), (sign, self.codes[name])) for name, own in _SIGNS.items() for sign in own]
        keyed = [*zip(keys, entries, strict=True), *signs]
        self._keys = np.unique(np.array([key for key, _ in keyed], dtype=np.uint64))
        # By key, whether it is attached, and whether it is capitalised. The last row is for words that are not listed.
        self._codes = np.empty((len(self._keys) + 1, 2, 2), dtype=np.uint8)
        self._codes[:] = self.codes["word"], self.codes["capitalised"]
        rows = {key: row for row, key in enumerate(self._keys.tolist())}
        for key, (word, code) in sorted(keyed, key=lambda each: not each[1][0][0].islower()):
            self._codes[rows[key], int(word[0] == "'" != word) :, int(word[0].isupper()) :] = code

    def of(self, words: Words) -> Classes:
        rows = np.searchsorted(self._keys, words.keys)
        rows[self._keys.take(rows, mode="clip") != words.keys] = -1
        classes = self._codes[rows, words.attached.view(np.uint8), words.capitalised.view(np.uint8)]
        classes[words.numeric] = self.codes["number"]
        return classes

    def among(self, classes: Classes, *names: str) -> Mask:
        """Which of `classes` are one of these classes or groups."""
        return self._table(names).take(classes)

    def compile(self, pattern: str) -> re.Pattern[bytes]:
        """`<seller>` is a word of that class; a group goes inside `[ ]`."""

        def codes(name: re.Match[str]) -> str:
            return "".join(f"\\x{code:x}" for code in self._members[name[1]])

        return re.compile(re.sub(r"(?<!P)<(\w+)>", codes, pattern).encode(), re.VERBOSE)

    def _table_of(self, names: tuple[str, ...]) -> Mask:
        table = np.zeros(256, dtype=np.bool_)
        table[[code for name in names for code in self._members[name]]] = True
        return table
