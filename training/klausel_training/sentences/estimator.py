"""The shipped model's features and classifier as an estimator for the study: German sentences, any set of types.

It learns from the sentences it is given and from nothing else. They come without their neighbours and headings.
"""

from collections.abc import Sequence
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from klausel.classify.sentence_types.features import VIEWS, feature_matrix, sentence_grams
from klausel.classify.sentence_types.grammar import grammar_of
from klausel.inference.ngrams import Grams, Vocabulary
from klausel_training.matrices import to_scipy
from klausel_training.sentences.data import Example, as_terms
from klausel_training.sentences.train import linear_svm

_FOLDS = 4
_COSTS = (0.1, 0.5)
_SCALES = (VIEWS | {"context": 0.0}, dict.fromkeys(VIEWS, 1.0) | {"context": 0.0})  # as shipped, or all views alike


class OwnModel:
    """Chooses the SVM's cost and the views' scales by cross-validation inside the sentences it is fitted on."""

    def fit(self, texts: Sequence[str], types: Sequence[str]) -> Self:
        self._types, truth = np.unique(types, return_inverse=True)
        grams = _grams(texts)
        hashes, counts = grams.tally.hashes, np.bincount(grams.tally.which)
        self._vocabulary = Vocabulary(hashes, (1 + np.log(len(texts) / counts)).astype(np.float32))
        candidates = product(
            [(scales, to_scipy(feature_matrix(grams, self._vocabulary, scales))) for scales in _SCALES], _COSTS
        )
        (self._scales, features), cost = max(candidates, key=lambda each: _inner_f1(each[0][1], truth, each[1]))
        self._svm = _balanced_svm(features, truth, cost)
        return self

    def predict(self, texts: Sequence[str]) -> list[str]:
        return self._types[
            self._svm.predict(to_scipy(feature_matrix(_grams(texts), self._vocabulary, self._scales)))
        ].tolist()


def own_model() -> OwnModel:
    return OwnModel()


def _grams(texts: Sequence[str]) -> Grams:
    terms = as_terms(map(Example, texts), "de")
    return sentence_grams(terms, grammar_of("de").parse(terms))


def _balanced_svm(features: sparse.csr_array, truth: NDArray[np.intp], cost: float) -> LinearSVC:
    return linear_svm(features, truth, cost, compute_sample_weight("balanced", truth))


def _inner_f1(features: sparse.csr_array, truth: NDArray[np.intp], cost: float) -> float:
    guessed = np.empty_like(truth)
    for fitted, held_out in KFold(_FOLDS, shuffle=True, random_state=0).split(truth):
        guessed[held_out] = _balanced_svm(features[fitted], truth[fitted], cost).predict(features[held_out])
    return float(f1_score(truth, guessed, average="weighted"))
