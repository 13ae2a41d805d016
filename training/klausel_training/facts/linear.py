"""Fits a `LinearModel`, and scores each row with a model that has not seen its fold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.facts.features import View
from klausel.classify.facts.linear import LinearModel
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import Floats, Indices
from klausel_training.matrices import to_scipy

_SMALLEST_WEIGHT = 3  # of 127; the many below it change no score, and would double the file


@dataclass(frozen=True)
class Design:
    """The rows of many documents as one matrix. Each view has a vocabulary."""

    vocabularies: list[Vocabulary]
    scales: Floats  # of each column, by its bag
    matrix: sparse.csr_array

    @classmethod
    def of(cls, views: Sequence[Sequence[View]], min_documents: int) -> "Design":
        vocabularies, scales, blocks = [], [], []
        for parts in zip(*views, strict=True):
            sizes = [part.grams.size for part in parts]
            grams = Grams.stacked([part.grams for part in parts])
            offsets = accumulate(sizes, initial=0)
            texts = np.hstack([part.texts + offset for part, offset in zip(parts, offsets, strict=False)])
            vocabularies.append(Vocabulary.fit(grams, np.repeat(np.arange(len(parts)), sizes), min_documents))
            matrix = to_scipy(vocabularies[-1].tfidf(grams))
            bags = [matrix[rows] * scale for rows, scale in zip(texts, parts[0].scales, strict=True)]
            scales.append(np.zeros(matrix.shape[1], np.float32))
            for bag, scale in zip(bags, parts[0].scales, strict=True):
                scales[-1][bag.indices] = scale
            blocks.append(sum(bags[1:], bags[0]))
        return cls(vocabularies, np.concatenate(scales), sparse.hstack(blocks, format="csr", dtype=np.float64))

    def telling_rows(self, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Most sentences are plainly about nothing that is wanted. A tenth of those will do, and fits far sooner."""
        machine = LinearSVC(C=0.1, dual=True, tol=0.1, class_weight={True: 8}, random_state=0).fit(self.matrix, wanted)
        by_chance = np.random.default_rng(0).random(len(wanted)) < 0.1
        return wanted | by_chance | (machine.decision_function(self.matrix) > -0.9)

    def held_out_scores(self, targets: NDArray[np.bool_], weights: Floats, folds: Indices, cost: float) -> Floats:
        scores = np.zeros(targets.shape, np.float32)
        for fold in np.unique(folds):
            kernel, bias = self._fit(targets, weights * (folds != fold)[:, None], cost)
            scores[folds == fold] = self.matrix[np.flatnonzero(folds == fold)] @ kernel + bias
        return scores

    def model(self, targets: NDArray[np.bool_], weights: Floats, cost: float) -> LinearModel:
        kernel, bias = self._fit(targets, weights, cost)
        lengths = [len(vocabulary) for vocabulary in self.vocabularies]
        kernel *= self.scales[:, None]
        step = np.maximum(np.abs(kernel).max(axis=0), 1e-9) / 127
        units = np.round(kernel / step).astype(np.int8)
        units[np.abs(units) < _SMALLEST_WEIGHT] = 0
        blocks = np.split(units, np.cumsum(lengths)[:-1])
        return LinearModel(self.vocabularies, blocks, step.astype(np.float32), bias.astype(np.float32))

    def _fit(self, targets: NDArray[np.bool_], weights: Floats, cost: float) -> tuple[Floats, Floats]:
        """A machine for each column, from the rows that have a weight in it."""
        kernel, bias = np.zeros((self.matrix.shape[1], targets.shape[1])), np.full(targets.shape[1], -1.0)
        for column, (wanted, weight) in enumerate(zip(targets.T, weights.T, strict=True)):
            rows = np.flatnonzero(weight)
            if len(set(wanted[rows])) == 2:
                machine = LinearSVC(C=cost, dual=True, tol=0.05, intercept_scaling=2, random_state=0)
                machine.fit(self.matrix[rows], wanted[rows], weight[rows].astype(np.float64))
                kernel[:, column], bias[column] = machine.coef_[0], machine.intercept_[0]
        return kernel, bias
