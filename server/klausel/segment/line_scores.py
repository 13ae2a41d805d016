"""What each line's words say by themselves: its language, its kind of text, its likely part in a clause."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.activations import sigmoid
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import SparseRows
from klausel.inference.tokens import Tokens
from klausel.lang.folding import respelt
from klausel.segment.genres import genre_words
from klausel.segment.lines import Line, Mask
from klausel.segment.roles import LEARNED_ROLES, Role
from klausel.segment.word_table import WordTable

TEXT_TYPES = ("terms", "privacy", "other")


@dataclass(frozen=True, slots=True)
class LineScores:
    """One row per line."""

    lengths: NDArray[np.float32]
    chances: NDArray[np.float32]  # for each of TEXT_TYPES, then of LEARNED_ROLES
    languages: NDArray[np.float32]  # its words, counted by the columns of `LineModel.languages`
    genres: NDArray[np.float32]  # and by those of `genre_words`

    @property
    def terms(self) -> NDArray[np.float32]:
        return self.chances[:, TEXT_TYPES.index("terms")]

    @property
    def privacy(self) -> NDArray[np.float32]:
        return self.chances[:, TEXT_TYPES.index("privacy")]

    @property
    def heading(self) -> NDArray[np.float32]:
        return self.chances[:, len(TEXT_TYPES) + LEARNED_ROLES.index(Role.HEADING)]

    def __getitem__(self, rows: Mask | slice) -> "LineScores":
        return LineScores(self.lengths[rows], self.chances[rows], self.languages[rows], self.genres[rows])


def line_grams(tokens: Tokens) -> Grams:
    """Words and word pairs, and again those at a line's edges, which tell most about where clauses begin."""
    words, rows = tokens.word_keys, tokens.word_rows
    first, last = np.diff(rows, prepend=-1) != 0, np.diff(rows, append=-1) != 0
    edges = Grams(words[first] + np.uint64(1), rows[first], tokens.size)
    edges += Grams(words[last] + np.uint64(2), rows[last], tokens.size)
    return tokens.words(1) + tokens.words(2) + edges


def line_features(vocabulary: Vocabulary, grams: Grams) -> SparseRows:
    """TF-IDF, and how much of a line it leaves out: terms repeat each other, and other prose does not."""
    tfidf = vocabulary.tfidf(grams)
    totals = np.bincount(grams.rows, minlength=grams.size)
    unknown = (totals - np.bincount(tfidf.rows, minlength=grams.size)) / (totals + 20)
    lines = np.arange(grams.size)
    last_column = SparseRows(unknown.astype(np.float32), lines, np.zeros_like(lines), (grams.size, 1))
    return SparseRows.side_by_side([tfidf, last_column])


@dataclass(frozen=True, slots=True)
class LineModel:
    vocabulary: Vocabulary
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]
    languages: WordTable  # a column for each language that it was trained on, and a last one for all others

    def read(self, lines: Sequence[Line]) -> LineScores:
        tokens = Tokens([line.folded or respelt(line.body) for line in lines])
        return LineScores(
            np.array([len(line.body) for line in lines], dtype=np.float32),
            sigmoid(line_features(self.vocabulary, line_grams(tokens)) @ self.weights + self.bias),
            self.languages.counts(tokens),
            genre_words().counts(tokens),
        )
