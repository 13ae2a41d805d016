"""The first stage: a few networks and a linear model, each of which scores every label of every clause."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from klausel.classify.topics.features import Layout, rows_of
from klausel.classify.topics.network import CLAUSE, HEADING, Network, in_context
from klausel.inference.sparse import Floats, SparseRows

OPINIONS = ("networks", "linear model on the clause", "linear model on the best sentence")
LINEAR_HEADING_WEIGHT = 0.35

_WINDOW = 2_000  # texts scored at once; this bounds memory on the longest input


@dataclass(frozen=True, slots=True)
class Table:
    """A row of weights per n-gram, as small integers with a step per row. Only a page's own rows are ever expanded."""

    codes: NDArray[np.int8]
    steps: NDArray[np.float16]

    @classmethod
    def rounded(cls, weights: Floats, levels: int) -> "Table":
        steps = np.maximum(np.abs(weights).max(axis=1) / levels, 1e-4).astype(np.float16)
        return cls(np.round(weights / steps[:, None]).astype(np.int8), steps)

    def embed(self, features: SparseRows) -> Floats:
        return features.scaled(self.steps[features.columns]) @ self.codes


@dataclass(frozen=True, slots=True)
class Ensemble:
    members: tuple[tuple[Table, Network], ...]
    linear: Table
    linear_bias: Floats

    def __call__(self, features: SparseRows, layout: Layout) -> Floats:
        """Clauses by labels by OPINIONS."""
        if features.shape[0] <= _WINDOW:
            return self._opinions(features, layout)
        size = len(layout.counts)
        opinions = np.empty((size, len(self.linear_bias), len(OPINIONS)), dtype=np.float32)
        starts = np.flatnonzero(np.diff((layout.firsts + np.arange(size)) // _WINDOW, prepend=-1))
        for start, end in pairwise([*starts, size]):
            first = max(0, start - 1)  # with a neighbour on either side
            texts, window = layout.part(np.arange(first, min(end + 1, size)))
            opinions[start:end] = self._opinions(rows_of(features, texts), window)[start - first : end - first]
        return opinions

    def _opinions(self, features: SparseRows, layout: Layout) -> Floats:
        logits = [network(*in_context(table.embed(features), layout), layout) for table, network in self.members]
        sentences, views = in_context(self.linear.embed(features), layout)
        heading = LINEAR_HEADING_WEIGHT * views[:, HEADING] + self.linear_bias
        best_sentence = np.maximum.reduceat(sentences, layout.firsts)
        return np.dstack([np.mean(logits, axis=0), views[:, CLAUSE] + heading, best_sentence + heading])
