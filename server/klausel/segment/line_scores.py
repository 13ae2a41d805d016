"""What each line's words say by themselves: its language, its kind of text, its likely part in a clause."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.activations import sigmoid
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import SparseRows
from klausel.inference.tokens import Tokens
from klausel.segment.lines import Line, Mask

TEXT_TYPES = ("terms", "privacy", "other")
ROLES = ("heading", "start", "continuation")


@dataclass(frozen=True, slots=True)
class LineScores:
    """One row per line."""

    lengths: NDArray[np.float32]
    scores: NDArray[np.float32]  # a probability for each of TEXT_TYPES, then of ROLES
    common_words: NDArray[np.float32]  # how many of its words are frequent in each of LANGUAGES, then in others

    @property
    def terms(self) -> NDArray[np.float32]:
        return self.scores[:, TEXT_TYPES.index("terms")]

    @property
    def privacy(self) -> NDArray[np.float32]:
        return self.scores[:, TEXT_TYPES.index("privacy")]

    @property
    def heading(self) -> NDArray[np.float32]:
        return self.scores[:, len(TEXT_TYPES) + ROLES.index("heading")]

    def __getitem__(self, rows: Mask | slice) -> "LineScores":
        return LineScores(self.lengths[rows], self.scores[rows], self.common_words[rows])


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
    common_words: NDArray[np.uint64]  # one row of word keys per language

    def read(self, lines: Sequence[Line]) -> LineScores:
        tokens = Tokens([line.body for line in lines])
        scores = sigmoid(line_features(self.vocabulary, line_grams(tokens)) @ self.weights + self.bias)
        common = np.zeros((len(lines), len(self.common_words)), dtype=np.float32)
        for column, words in enumerate(self.common_words):
            known = words.take(np.searchsorted(words, tokens.word_keys), mode="clip") == tokens.word_keys
            common[:, column] = np.bincount(tokens.word_rows[known], minlength=len(lines))
        return LineScores(np.array([len(line.body) for line in lines], dtype=np.float32), scores, common)
