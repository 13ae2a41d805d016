"""The first stage: a few networks and a linear model, each of which scores every label of every clause."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import CLAUSE, HEADING, Floats, Network, in_context
from klausel.inference.sparse import SparseRows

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

    def embed(self, features: SparseRows) -> Floats:
        return features.scaled(self.steps[features.columns]) @ self.codes


@dataclass(frozen=True, slots=True)
class Ensemble:
    members: tuple[tuple[Table, Network], ...]
    linear: Table
    linear_bias: Floats

    def __call__(self, features: SparseRows, layout: Layout) -> Floats:
        """Clauses by labels by OPINIONS."""
        logits = [network(*in_context(table.embed(features), layout), layout).logits for table, network in self.members]
        sentences, views = in_context(self.linear.embed(features), layout)
        heading = LINEAR_HEADING_WEIGHT * views[:, HEADING] + self.linear_bias
        best_sentence = np.maximum.reduceat(sentences, layout.firsts)
        return np.dstack([np.mean(logits, axis=0), views[:, CLAUSE] + heading, best_sentence + heading])
