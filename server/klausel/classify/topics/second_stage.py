"""The second stage: weighs the first one's opinions against the rest of the document, into calibrated probabilities.

One small network serves all labels, so that the rare ones profit from what the common ones teach.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from klausel.inference.activations import sigmoid
from klausel.inference.sparse import Floats
from klausel.report import Clause

_CANDIDATES = 8  # labels per clause, at most
_HOPELESS = -5.0  # a logit
_NEARBY = 6  # clauses on either side
_FADING = 0.6  # per clause of distance


@dataclass(frozen=True, slots=True)
class SecondStage:
    hidden: Floats
    hidden_bias: Floats  # a row per label
    output: Floats
    output_bias: Floats

    def __call__(self, clauses: Sequence[Clause], opinions: Floats) -> Floats:
        """The probability of each label for each clause of one document; 0 for a label that is no candidate."""
        chosen, features = evidence(clauses, opinions)
        hidden = features @ self.hidden
        hidden += self.hidden_bias[chosen.nonzero()[1]]
        scores = np.zeros(chosen.shape, dtype=np.float32)
        scores[chosen] = sigmoid(np.maximum(hidden, 0, out=hidden) @ self.output + self.output_bias)
        return scores


def evidence(clauses: Sequence[Clause], opinions: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Which labels are candidates for each clause, and a row of features for each candidate."""
    logits = opinions[..., 0]
    leading = np.sort(logits, axis=1)[:, -_CANDIDATES:].copy()
    last, second, best = leading[:, 0], leading[:, -2], leading[:, -1]
    chosen = logits >= np.minimum(best, np.maximum(last, _HOPELESS))[:, None]
    rows = chosen.nonzero()[0]
    rival = np.where(logits[chosen] == best[rows], second[rows], best[rows])
    features = (np.broadcast_to(feature, chosen.shape)[chosen] for feature in _context(clauses, opinions))
    return chosen, np.column_stack([opinions[chosen], rival, *features])


def _context(clauses: Sequence[Clause], opinions: Floats) -> Iterator[Floats]:
    scores, linear = sigmoid(opinions[..., 0]), opinions[..., 1]
    yield np.log1p(np.array([[min(len(clause.text), 3_000)] for clause in clauses], dtype=np.float32))
    yield scores.sum(axis=1, keepdims=True) - scores
    yield linear - linear.max(axis=1, keepdims=True)
    yield _nearby(scores)
    yield _mean_of_others(scores, np.cumsum([0, *(one.heading != next_.heading for one, next_ in pairwise(clauses))]))
    yield np.log1p(np.maximum(scores.sum(axis=0) - scores, 0))


def _nearby(scores: Floats) -> Floats:
    total = np.zeros_like(scores)
    for distance in range(1, _NEARBY + 1):
        total[distance:] += _FADING**distance * scores[:-distance]
        total[:-distance] += _FADING**distance * scores[distance:]
    return total


def _mean_of_others(scores: Floats, sections: NDArray[np.intp]) -> Floats:
    totals = np.add.reduceat(scores, np.flatnonzero(np.diff(sections, prepend=-1)))
    others = np.maximum(1, np.bincount(sections) - 1).astype(np.float32)
    return (totals[sections] - scores) / others[sections, None]
