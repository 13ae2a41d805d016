"""The first stage: a few networks and a linear model, each of which scores every label of every clause."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import CLAUSE, HEADING, Floats, Network, in_context

OPINIONS = ("networks", "linear model on the clause", "linear model on the best sentence")
LINEAR_HEADING_WEIGHT = 0.35


@dataclass(frozen=True, slots=True)
class Table:
    """A row of weights per n-gram, as small integers with a step per row. Only a page's own rows are ever expanded."""

    codes: NDArray[np.int8]
    steps: NDArray[np.float16]

    @classmethod
    def rounded(cls, weights: Floats, levels: int) -> "Table":
        steps = np.maximum(np.abs(weights).max(axis=1) / levels, 1e-4).astype(np.float16)
        return cls(np.round(weights / steps[:, None]).astype(np.int8), steps)

    def __getitem__(self, rows: NDArray[np.intp]) -> Floats:
        weights = self.codes.take(rows, axis=0).astype(np.float32)
        weights *= self.steps.take(rows).astype(np.float32)[:, None]
        return weights


@dataclass(frozen=True, slots=True)
class Ensemble:
    members: tuple[tuple[Table, Network], ...]
    linear: Table
    linear_bias: Floats

    def __call__(self, features: sparse.csr_array, layout: Layout) -> Floats:
        """Clauses by labels by OPINIONS."""
        rows, features = used_columns(features)
        logits = [
            network(*in_context(features @ table[rows], layout), layout).logits for table, network in self.members
        ]
        sentences, views = in_context(features @ self.linear[rows], layout)
        heading = LINEAR_HEADING_WEIGHT * views[:, HEADING] + self.linear_bias
        best_sentence = np.maximum.reduceat(sentences, layout.firsts)
        return np.dstack([np.mean(logits, axis=0), views[:, CLAUSE] + heading, best_sentence + heading])


def used_columns(features: sparse.csr_array) -> tuple[NDArray[np.intp], sparse.csr_array]:
    """The columns that are not empty, and the matrix without the others."""
    used = np.zeros(features.shape[1], dtype=np.bool_)
    used[features.indices] = True
    columns = np.flatnonzero(used)
    renumbered = np.empty(len(used), dtype=np.int32)
    renumbered[columns] = np.arange(len(columns))
    parts = features.data, renumbered[features.indices], features.indptr
    return columns, sparse.csr_array(parts, shape=(features.shape[0], len(columns)))
