"""Clauses as the network reads them: a bag of n-grams for each sentence and each heading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import SparseRows
from klausel.inference.tokens import Tokens
from klausel.report import Clause

BAGS = ("words", "characters")

# Far past any real clause; they bound the memory that an endless one takes.
_MAX_SENTENCES = 48
_MAX_SENTENCE_LENGTH = 2_000


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the sentences of a run of clauses belong. Every clause has at least one."""

    counts: NDArray[np.intp]  # per clause: its number of sentences
    shares: NDArray[np.float32]  # per sentence: its weight in its clause
    follows: NDArray[np.bool_]  # per clause: whether the one before it is its neighbour in a document

    @property
    def firsts(self) -> NDArray[np.intp]:
        return np.cumsum(self.counts) - self.counts

    @property
    def owners(self) -> NDArray[np.intp]:
        return np.repeat(np.arange(len(self.counts)), self.counts)


def lay_out(clauses: Sequence[Clause], follows: NDArray[np.bool_]) -> tuple[list[str], Layout]:
    """All sentences and then all headings, and how they belong together."""
    sentences = [_sentences(clause) for clause in clauses]
    lengths = [np.array([len(text) + 1 for text in own], dtype=np.float32) for own in sentences]
    shares = np.concatenate([np.sqrt(own / own.sum()) for own in lengths])
    texts = [text for own in sentences for text in own] + [clause.heading[:_MAX_SENTENCE_LENGTH] for clause in clauses]
    return texts, Layout(np.array([len(own) for own in sentences]), shares, follows)


def _sentences(clause: Clause) -> list[str]:
    starts = [sentence.start for sentence in clause.sentences] or [0]
    starts = starts[:: 1 + (len(starts) - 1) // _MAX_SENTENCES]
    ends = [*starts[1:], len(clause.text)]
    return [
        clause.text[start : min(end, start + _MAX_SENTENCE_LENGTH)] for start, end in zip(starts, ends, strict=True)
    ]


def ngrams(texts: Sequence[str]) -> tuple[Grams, ...]:
    """One bag for each of BAGS. Character n-grams take German compounds apart."""
    tokens = Tokens(texts)
    return tokens.words(1) + tokens.words(2), tokens.characters(4) + tokens.characters(5)


def tfidf(bags: Sequence[Grams], vocabularies: Sequence[Vocabulary]) -> SparseRows:
    parts = [vocabulary.tfidf(bag) for bag, vocabulary in zip(bags, vocabularies, strict=True)]
    return SparseRows.side_by_side(parts)
