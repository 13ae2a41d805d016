"""A shallow parse of many sentences at once: each word's kind, and which words form the main clause and its core.

Words become one byte each, their kind, so that the language's patterns run once over a whole page.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from klausel.lang import LANGUAGES, Language, language_data

_HEAD, _TAIL = 150, 50  # the words read of a longer sentence; a German one may end in its negation
_WORD_LENGTH = 20
_STEM_LENGTH = 5
_NAME_REPEATS = 3

_START, _END = "\x02", "\x03"
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[,;:()§\"„“”?]")
_PUNCTUATION = {
    "start": _START,
    "end": _END,
    "comma": ", ;",
    "colon": ":",
    "open": "(",
    "close": ")",
    "quote": '" „ “ ”',
}
_OPEN_KINDS = ("word", "capitalised", "number", "name")
_FIRST_KIND = 128  # no byte from here on means anything in a regular expression
_LETTER_WEIGHTS = np.cumprod(np.full(_WORD_LENGTH, 0x9E3779B97F4A7C15, dtype=np.uint64))
_LOWER = np.array([ord("0" if chr(code).isdigit() else chr(code).lower()[0]) for code in range(0x2100)], np.uint64)

Keys = NDArray[np.uint64]


@dataclass(frozen=True, slots=True)
class Parse:
    """The words of `size` sentences, in order; word `i` is in sentence `rows[i]`."""

    grammar: "Grammar"
    size: int
    rows: NDArray[np.intp]
    words: Keys  # hashes, whatever the case
    stems: Keys
    kinds: NDArray[np.uint8]
    main: NDArray[np.intp]  # the words of the main clauses
    core: NDArray[np.intp]  # those of them around the verb
    subjects: Keys  # per sentence: 0 if it names nobody who acts

    def among(self, *names: str) -> NDArray[np.bool_]:
        """Which words are of one of these kinds or groups."""
        table = np.zeros(256, dtype=np.bool_)
        table[[code for name in names for code in self.grammar.members[name]]] = True
        return table[self.kinds]

    def main_clause_has(self, *names: str) -> NDArray[np.bool_]:
        """Per sentence."""
        return np.bincount(self.rows[self.main], self.among(*names)[self.main], self.size) > 0


class Grammar:
    def __init__(self, language: Language) -> None:
        data = language_data(language, "sentences-grammar")
        listed = _PUNCTUATION | data["kinds"]
        self._codes = {name: code for code, name in enumerate([*_OPEN_KINDS, *listed], _FIRST_KIND)}
        groups = {name: name for name in self._codes} | data["groups"]
        self.members = {name: [self._codes[kind] for kind in kinds.split()] for name, kinds in groups.items()}
        entries = [(word, self._codes[name]) for name, words in listed.items() for word in words.split()]
        self._kinds = {
            form: code for word, code in entries if word.islower() for form in (word.title(), word.upper())
        } | dict(entries)
        self._respellings = [(re.compile(old, re.IGNORECASE), new) for old, new in data["respellings"]]
        self._asides = [self._compile(pattern) for pattern in data["patterns"]["asides"]]
        self._core = self._compile(data["patterns"]["core"])
        self._subject = self._compile("|".join(f"({pattern})" for pattern in data["subjects"].values()))

    def _compile(self, pattern: str) -> re.Pattern[bytes]:
        def codes(name: re.Match[str]) -> str:
            return "".join(f"\\x{code:x}" for code in self.members[name[1]])

        return re.compile(re.sub(r"<(\w+)>", codes, pattern).encode(), re.VERBOSE)

    def parse(self, sentences: Sequence[str], common_words: Keys | None = None) -> Parse:
        """With `common_words` (sorted), a word that these sentences repeat and others lack is the shop's name."""
        tokens = [self._tokens(sentence) for sentence in sentences]
        rows = np.repeat(np.arange(len(tokens)), [len(each) for each in tokens])
        flat = list(chain.from_iterable(tokens))
        letters = np.array(flat, dtype=f"U{_WORD_LENGTH}").view(np.uint32).reshape(-1, _WORD_LENGTH)
        lower = _LOWER.take(letters, mode="clip")
        words = _hashed(lower)
        stems = _hashed(lower[:, :_STEM_LENGTH])

        kinds = np.frombuffer(bytearray(map(self._kinds.get, flat, repeat(self._codes["word"]))), dtype=np.uint8)
        unlisted, is_number = kinds == self._codes["word"], lower[:, 0] == ord("0")
        kinds[unlisted & (letters[:, 0] != lower[:, 0])] = self._codes["capitalised"]
        if common_words is not None:
            kinds[unlisted & _repeated_and_rare(words, common_words)] = self._codes["name"]
        kinds[is_number] = self._codes["number"]

        main = np.arange(len(flat))
        for aside in self._asides:
            main = main[~_matched(aside, kinds[main])]
        core = main[_matched(self._core, kinds[main])]
        subjects = self._subjects(kinds[core], rows[core], len(tokens))
        return Parse(self, len(tokens), rows, words, stems, kinds, main, core, subjects)

    def _tokens(self, sentence: str) -> list[str]:
        for old, new in self._respellings:
            sentence = old.sub(new, sentence)
        tokens = _TOKEN.findall(sentence)
        del tokens[_HEAD:-_TAIL]
        return [_START, *tokens, _END]

    def _subjects(self, kinds: NDArray[np.uint8], rows: NDArray[np.intp], size: int) -> Keys:
        subjects = np.zeros(size, dtype=np.uint64)
        for match in reversed(list(self._subject.finditer(kinds.tobytes()))):
            subjects[rows[match.start()]] = match.lastindex or 0
        return subjects


def scrambled(keys: Keys) -> Keys:
    return (keys ^ keys >> np.uint64(29)) * _LETTER_WEIGHTS[0]


def _hashed(letters: Keys) -> Keys:
    return scrambled(letters.dot(_LETTER_WEIGHTS[: letters.shape[1]]))


def _matched(pattern: re.Pattern[bytes], kinds: NDArray[np.uint8]) -> NDArray[np.bool_]:
    matched = np.zeros(len(kinds), dtype=np.bool_)
    for match in pattern.finditer(kinds.tobytes()):
        matched[match.start() : match.end()] = True
    return matched


def _repeated_and_rare(words: Keys, common_words: Keys) -> NDArray[np.bool_]:
    distinct, inverse, counts = np.unique(words, return_inverse=True, return_counts=True)
    rare = np.searchsorted(common_words, distinct) == np.searchsorted(common_words, distinct, "right")
    return (rare & (counts >= _NAME_REPEATS))[inverse]


GRAMMARS = {language: Grammar(language) for language in LANGUAGES}
