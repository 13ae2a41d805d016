"""The terms once they are cut: folded and tokenised a single time, for all models and rules."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from klausel.inference.ngrams import Grams
from klausel.inference.tokens import Tokens
from klausel.lang import Language
from klausel.lang.folding import respelt
from klausel.report import Clause
from klausel.segment.sentences import split_sentences

_READ_CHARACTERS = 4_000  # of a sentence or heading; a longer one is a table, or text without punctuation


class Terms:
    """A sentence is known by its number, counted through all clauses."""

    def __init__(self, clauses: Sequence[Clause], language: Language) -> None:
        self.language = language
        is_cut = all(clause.sentences for clause in clauses)
        self.clauses = tuple(clauses) if is_cut else split_sentences(clauses, language)
        self.sentences = [sentence for clause in self.clauses for sentence in clause.sentences]
        counts = [len(clause.sentences) for clause in self.clauses]
        self.owners = np.repeat(np.arange(len(counts)), counts)
        """The number of each sentence's clause."""
        self.firsts = np.cumsum([0, *counts])
        """The number of each clause's first sentence, and last the number of all sentences."""

    @cached_property
    def texts(self) -> list[str]:
        """Each sentence and then each clause's heading, as the shop spells them. These are the rows of `tokens`."""
        sentences = (clause.text[at.start : at.end] for clause in self.clauses for at in clause.sentences)
        return [text[:_READ_CHARACTERS] for text in (*sentences, *(clause.heading for clause in self.clauses))]

    @cached_property
    def _respelt(self) -> list[str]:
        return [respelt(text) for text in self.texts]

    @cached_property
    def folded(self) -> list[str]:
        """`texts` as patterns see them."""
        return [text.lower().replace("\n", " ") for text in self._respelt]

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self._respelt)

    @cached_property
    def words(self) -> Grams:
        return self.tokens.words(1) + self.tokens.words(2)

    @cached_property
    def characters(self) -> Grams:
        """These take German compounds apart."""
        return self.tokens.characters(4) + self.tokens.characters(5)
