"""Clauses as the network reads them: a bag of n-grams for each sentence and each heading."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import Floats, Indices, SparseRows
from klausel.segment.terms import Terms

BAGS = ("words", "characters")
MAX_SENTENCES = 48  # of a clause; more are read several at a time, which bounds the memory that an endless one takes

Bags = tuple[Grams, ...]
"""One for each of BAGS. Its texts are all sentences and then all headings."""


@dataclass(frozen=True)
class Layout:
    """Where the sentences of a run of clauses belong. Every clause has at least one."""

    counts: Indices  # per clause: its number of sentences
    shares: Floats  # per sentence: its weight in its clause
    follows: NDArray[np.bool_]  # per clause: whether the one before it is its neighbour in a document

    @classmethod
    def of_document(cls, counts: Indices, lengths: NDArray[np.number]) -> "Layout":
        owners = np.repeat(np.arange(len(counts)), counts)
        shares = np.sqrt((lengths + 1) / np.bincount(owners, lengths + 1)[owners])
        return cls(counts, shares.astype(np.float32), np.arange(len(counts)) > 0)

    @cached_property
    def firsts(self) -> Indices:
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def part(self, clauses: Indices) -> tuple[Indices, "Layout"]:
        """The numbers of these clauses' texts, and their own layout."""
        counts = self.counts[clauses]
        sentences = _ranges(self.firsts[clauses], counts)
        follows = self.follows[clauses] & (np.diff(clauses, prepend=-2) == 1)
        return np.concatenate([sentences, len(self.shares) + clauses]), Layout(counts, self.shares[sentences], follows)


def lay_out(terms: Terms) -> tuple[Bags, Layout]:
    bags, found = (terms.words, terms.characters), np.diff(terms.firsts)
    lengths = np.array([len(text) for text in terms.texts[: len(terms.owners)]])
    counts = found.clip(1, MAX_SENTENCES)
    if (counts != found).any():
        place, owners = np.arange(len(lengths)) - terms.firsts[terms.owners], terms.owners
        joined = (np.cumsum(counts) - counts)[owners] + place * counts[owners] // found[owners]
        texts = np.concatenate([joined, counts.sum() + np.arange(len(counts))])
        bags = bags[0].regrouped(texts, texts[-1] + 1), bags[1].regrouped(texts, texts[-1] + 1)
        lengths = np.bincount(joined, lengths, counts.sum())
    return bags, Layout.of_document(counts, lengths)


def tfidf(bags: Bags, vocabularies: Sequence[Vocabulary]) -> SparseRows:
    parts = [vocabulary.tfidf(bag) for bag, vocabulary in zip(bags, vocabularies, strict=True)]
    return SparseRows.side_by_side(parts)


def rows_of(features: SparseRows, rows: Indices) -> SparseRows:
    starts = np.searchsorted(features.rows, rows)
    counts = np.searchsorted(features.rows, rows + 1) - starts
    entries, renumbered = _ranges(starts, counts), np.repeat(np.arange(len(rows)), counts)
    return SparseRows(features.values[entries], renumbered, features.columns[entries], (len(rows), features.shape[1]))


def _ranges(starts: Indices, counts: Indices) -> Indices:
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
