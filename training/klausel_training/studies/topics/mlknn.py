"""Multi-label k-nearest neighbours (Zhang & Zhou 2007), with the thesis's grid search."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.model_selection import KFold
from sklearn.neighbors import NearestNeighbors

from klausel_training.metrics import micro_f1
from klausel_training.studies.topics.learner import Examples, Inputs, Learner, sparse_size


def posteriors(votes: np.ndarray, truth: np.ndarray, k: int, smoothing: float) -> np.ndarray:
    """For each count from 0 to k, the probability of each label given that so many neighbours carry it."""
    prior = (smoothing + truth.sum(axis=0)) / (2 * smoothing + len(truth))
    having_count = votes == np.arange(k + 1)[:, None, None]

    def likelihood(members: np.ndarray) -> np.ndarray:
        return (smoothing + (having_count & members).sum(axis=1)) / (smoothing * (k + 1) + members.sum(axis=0))

    with_label, without = prior * likelihood(truth), (1 - prior) * likelihood(~truth)
    return with_label / (with_label + without)


def _votes(index: NearestNeighbors, truth: np.ndarray, inputs: Inputs | None) -> np.ndarray:
    """Clauses × k × labels: how many of the nearest 1 to k carry a label. None: the indexed clauses, without self."""
    return truth[index.kneighbors(inputs, return_distance=False)].cumsum(axis=1, dtype=np.int8)


@dataclass
class Mlknn(Learner):
    neighbours: tuple[int, ...] = (1, 2, 3, 4, 5)
    smoothings: tuple[float, ...] = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
    folds: int = 5
    threshold = 0.5

    def fit(self, train: Examples, validation: Examples) -> None:
        self.inputs, self.truth = train
        k, smoothing = self._search(train)
        self.chosen = f"k = {k}, s = {smoothing}"
        self.index = NearestNeighbors(n_neighbors=k).fit(self.inputs)
        self.table = posteriors(_votes(self.index, self.truth, None)[:, -1], self.truth, k, smoothing)

    def _search(self, train: Examples) -> tuple[int, float]:
        """As GridSearchCV would choose, but a fold's neighbours are found once for the whole grid."""
        scores = dict.fromkeys(product(self.neighbours, self.smoothings), 0.0)
        for kept, left in KFold(self.folds).split(train.truth):
            truth = train.truth[kept]
            index = NearestNeighbors(n_neighbors=max(self.neighbours)).fit(train.inputs[kept])
            own, held_out = _votes(index, truth, None), _votes(index, truth, train.inputs[left])
            for k, smoothing in scores:
                table = posteriors(own[:, k - 1], truth, k, smoothing)
                predicted = np.take_along_axis(table, held_out[:, k - 1], axis=0) >= self.threshold
                scores[k, smoothing] += micro_f1(train.truth[left], predicted)
        return max(scores, key=scores.__getitem__)

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        return np.take_along_axis(self.table, _votes(self.index, self.truth, inputs)[:, -1], axis=0)

    def size(self) -> int:
        return sparse_size(self.inputs) + self.truth.nbytes + self.table.nbytes
