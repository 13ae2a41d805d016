"""A shallow parse of a document's sentences: each word's class, and which words form the main clause and its core."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from klausel.classify.sentence_types.parties import CUSTOMER, FIRM, SELLER, parties_of
from klausel.classify.sentence_types.words import Classes, Mask, WordClasses, Words
from klausel.inference.hashing import Keys
from klausel.inference.sparse import Indices
from klausel.lang import Language, Record, language_file
from klausel.segment.terms import Terms

_HEAD, _TAIL = 150, 50  # the words read of a longer sentence; a German one may end in its negation


class _Patterns(Record, frozen=True):
    asides: list[str]
    core: str
    own_right: str


class _GrammarFile(Record, frozen=True):
    classes: dict[str, str]
    groups: dict[str, str]
    patterns: _Patterns
    subjects: dict[str, str]


@dataclass(frozen=True, slots=True)
class Parse:
    """The words of `size` consecutive sentences; word `i` is in sentence `rows[i]`."""

    grammar: "Grammar"
    size: int
    rows: Indices
    words: Keys  # whatever the case
    stems: Keys
    classes: Classes
    main: Indices  # the words of the main clauses
    core: Indices  # those of them around the verb
    subjects: Keys  # per sentence: 0 if it names nobody who acts

    def among(self, *names: str) -> Mask:
        """Which words are of one of these classes or groups."""
        return self.grammar.classes.among(self.classes, *names)

    def main_clause_has(self, *names: str) -> Mask:
        """Per sentence."""
        return np.bincount(self.rows[self.main], self.among(*names)[self.main], self.size) > 0

    def gives_another_a_right(self) -> Mask:
        """Per sentence, whether its subject has a right and is not known to be the seller."""
        has_right = _matched(self.grammar.own_right, self.classes[self.core])
        is_seller = self.subjects == self.grammar.subject_numbers[SELLER]
        return (np.bincount(self.rows[self.core], has_right, self.size) > 0) & ~is_seller

    def __getitem__(self, sentences: slice) -> "Parse":
        first, last, _ = sentences.indices(self.size)
        start, end = np.searchsorted(self.rows, (first, last))
        words, stems, classes = self.words[start:end], self.stems[start:end], self.classes[start:end]
        main, core = (own[slice(*np.searchsorted(own, (start, end)))] - start for own in (self.main, self.core))
        rows, subjects = self.rows[start:end] - first, self.subjects[sentences]
        return Parse(self.grammar, last - first, rows, words, stems, classes, main, core, subjects)


class Grammar:
    def __init__(self, language: Language) -> None:
        file = language_file(language, "sentences-grammar", _GrammarFile)
        self.classes = WordClasses(dict.fromkeys((SELLER, CUSTOMER, FIRM), "") | file.classes, file.groups)
        self.subject_numbers = {name: number for number, name in enumerate(file.subjects, 1)}
        self.own_right = self.classes.compile(file.patterns.own_right)
        self._parties = parties_of(language)
        self._asides = [self.classes.compile(pattern) for pattern in file.patterns.asides]
        self._core = self.classes.compile(file.patterns.core)
        self._subject = self.classes.compile("|".join(f"({pattern})" for pattern in file.subjects.values()))

    def parse(self, terms: Terms) -> Parse:
        size = len(terms.sentences)
        words = Words.of(terms.tokens, size)
        classes = self.classes.of(words)
        for party, is_named in self._parties.find(words, terms.tokens).items():
            classes[is_named] = self.classes.codes[party]
        read = np.flatnonzero(_head_and_tail(words.rows) & ~self.classes.among(classes, "ending"))
        classes, rows = classes[read], words.rows[read]

        main = np.arange(len(read))
        for aside in self._asides:
            main = main[~_matched(aside, classes[main])]
        core = main[_matched(self._core, classes[main])]
        subjects = np.zeros(size, dtype=np.uint64)
        for match in reversed(list(self._subject.finditer(classes[core].tobytes()))):
            subjects[rows[core[match.start()]]] = match.lastindex or 0
        return Parse(self, size, rows, words.keys[read], words.stems[read], classes, main, core, subjects)


grammar_of = cache(Grammar)


def _head_and_tail(rows: Indices) -> Mask:
    lengths = np.bincount(rows)
    to_end = np.cumsum(lengths)[rows] - np.arange(len(rows))
    return (lengths[rows] - to_end <= _HEAD) | (to_end <= _TAIL)


def _matched(pattern: re.Pattern[bytes], classes: Classes) -> Mask:
    matched = np.zeros(len(classes), dtype=np.bool_)
    for match in pattern.finditer(classes.tobytes()):
        matched[match.start() : match.end()] = True
    return matched
