"""What is worked out once for a document, so that each question costs little. It holds numbers only, and no text."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Tally
from klausel.inference.sparse import Floats, Indices, SparseRows
from klausel.inference.tokens import Tokens
from klausel.questions.lexicon import Lexicon, unit
from klausel.segment.terms import Terms

HEADING_SHARE = 0.7  # in a clause's vector, where each sentence counts 1


def distinct_words(tokens: Tokens) -> tuple[list[str], Indices]:
    """In lower case, and for each word of the texts its number among them."""
    _, firsts, numbers = np.unique(tokens.word_keys, return_index=True, return_inverse=True)
    return [tokens.spelling(first).lower() for first in firsts.tolist()], numbers


def bags_of_words(tokens: Tokens, columns: Indices, width: int) -> SparseRows:
    """A row per text, in which a word counts by the root of how often it occurs."""
    pairs, counts = np.unique(tokens.word_rows.astype(np.int64) * width + columns, return_counts=True)
    rows, columns = (part.astype(np.intp) for part in np.divmod(pairs, max(width, 1)))
    return SparseRows(np.sqrt(counts, dtype=np.float32), rows, columns, (tokens.size, width))


def letter_runs(words: list[str]) -> Tally:
    tokens = Tokens(words)
    return (tokens.characters(3) + tokens.characters(4)).tally


@dataclass(frozen=True, slots=True)
class Runs:
    """Things that follow each other in groups, such as the sentences of each clause. A group may be empty."""

    owners: Indices  # ascending
    size: int

    def reduce(self, operation: np.ufunc, values: NDArray[np.float32], empty: float = 0.0) -> Floats:
        """Along the first axis."""
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        reduced = np.full((self.size, *values.shape[1:]), empty, dtype=np.float32)
        reduced[self.owners[starts]] = operation.reduceat(values, starts)
        return reduced


@dataclass(frozen=True, slots=True)
class Index:
    words: Floats  # the direction of each distinct word
    letters: Tally  # and its runs of letters
    bags: SparseRows  # the words of each sentence, and then of each clause's heading
    texts: Floats  # the direction of each of those
    clauses: Floats
    by_clause: Runs  # of sentences
    by_section: Runs  # of clauses under one heading
    lengths: Floats  # of sentences, in distinct words

    @classmethod
    def of(cls, terms: Terms, lexicon: Lexicon) -> Self:
        words, columns = distinct_words(terms.tokens)
        meanings, bags = lexicon.meanings(words), bags_of_words(terms.tokens, columns, len(words))
        texts = unit(bags.scaled(meanings.lengths[bags.columns]) @ meanings.directions)
        count, by_clause = len(terms.sentences), Runs(terms.owners, len(terms.clauses))
        clauses = unit(by_clause.reduce(np.add, texts[:count]) + HEADING_SHARE * texts[count:])
        headings = terms.texts[count:]
        sections = np.cumsum([0, *(one != other for one, other in pairwise(headings))])
        lengths = np.bincount(bags.rows, minlength=count)[:count].astype(np.float32)
        by_section = Runs(sections, int(sections[-1]) + 1)
        return cls(meanings.directions, letter_runs(words), bags, texts, clauses, by_clause, by_section, lengths)
