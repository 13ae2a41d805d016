"""Fits the classifier. Every setting and threshold is chosen out of fold, within the sentences it is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.flags.classifier import Classifier, Features
from klausel.flags.model import FILE_NAME
from klausel.flags.terms import Terms
from klausel.lang import language_data
from klausel.report import LANGUAGES
from klausel.weights import save_arrays
from klausel_training.flags.unfair_tos import Tagged, in_split, tagged_sentences, written_sentences
from klausel_training.metrics import Marks

STRENGTHS = (0.2, 0.4, 0.8)  # the SVM's C
_BLENDS = (0.0, 0.25, 0.5)  # how much the model of "unfair in any way" counts in each tag's score
_UNFAIR_WEIGHT = 3
_SURE_PRECISION = 0.87  # above the 0.80 that is promised: a threshold does worse on new text than where it was chosen
_FEWEST_SURE = 10

Scores = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class _Setting:
    f1: float
    strength: float
    blend: float
    threshold: float


def train(corpora: Path, out: Path) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for language in LANGUAGES:
        corpus = tagged_sentences(corpora, language)
        arrays |= fit(corpus.where(~in_split(corpus, "test"))).arrays(language)
    save_arrays(out / FILE_NAME, arrays)


def fit(corpus: Tagged, strengths: Sequence[float] = STRENGTHS) -> Classifier:
    language = corpus.language
    terms = Terms.of_sentences(corpus.texts, language)
    documents = np.unique(corpus.documents, return_inverse=True)[1]
    features = Features.fit(terms, documents, language_data(language, "unfairness"))
    written, written_tags = written_sentences(language)
    rows = sparse.vstack([_matrix(features, terms), _matrix(features, Terms.of_sentences(written, language))], "csr")
    tags = np.vstack([corpus.tags, written_tags])

    margins = {strength: _out_of_fold(rows, tags, corpus.folds, strength) for strength in strengths}
    settings = (
        _Setting(f1, strength, blend, threshold)
        for strength in strengths
        for blend in _BLENDS
        for f1, threshold in [best_threshold(_blended(margins[strength], blend).max(axis=1), corpus.tags.any(axis=1))]
    )
    best = max(settings, key=lambda setting: setting.f1)
    scores = _blended(margins[best.strength], best.blend) - best.threshold
    sure_from = [_sure_threshold(*columns) for columns in zip(scores.T, corpus.tags.T, strict=True)]
    weights, bias = (_blended(part, best.blend).astype(np.float32) for part in _svms(rows, tags, best.strength))
    return Classifier(features, weights, bias - np.float32(best.threshold), np.array(sure_from, dtype=np.float32))


def _matrix(features: Features, terms: Terms) -> sparse.csr_array:
    matrix = sparse.hstack(features.parts(terms), "csr", np.float64)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)  # for liblinear
    return matrix


def _svms(rows: sparse.csr_array, tags: Marks, strength: float) -> tuple[Scores, Scores]:
    """Weights and biases, with a column for each tag and a last one for any tag."""
    svms = [
        LinearSVC(C=strength, class_weight={True: _UNFAIR_WEIGHT}, dual=True, tol=0.05, random_state=0).fit(rows, truth)
        for truth in (*tags.T, tags.any(axis=1))
    ]
    return np.column_stack([svm.coef_[0] for svm in svms]), np.array([svm.intercept_[0] for svm in svms])


def _out_of_fold(rows: sparse.csr_array, tags: Marks, folds: NDArray[np.intp], strength: float) -> Scores:
    """The margins of the first `len(folds)` rows. The rest are written ones, which are always trained on."""
    margins = np.zeros((len(folds), tags.shape[1] + 1))
    for fold in np.unique(folds):
        held_out = np.flatnonzero(folds == fold)
        others = np.delete(np.arange(len(tags)), held_out)
        weights, bias = _svms(rows[others], tags[others], strength)
        margins[held_out] = rows[held_out] @ weights + bias
    return margins


def _blended(columns: Scores, blend: float) -> Scores:
    return (1 - blend) * columns[..., :-1] + blend * columns[..., -1:]


def _ranked(scores: Scores, truth: Marks) -> tuple[Scores, NDArray[np.intp], NDArray[np.intp]]:
    """Each score as a threshold, highest first, with how many it would find and how many of those rightly."""
    order = np.argsort(-scores, kind="stable")
    return scores[order], np.arange(1, len(order) + 1), np.cumsum(truth[order])


def best_threshold(scores: Scores, truth: Marks) -> tuple[float, float]:
    """The best F1 that a threshold gives, and that threshold."""
    thresholds, found, right = _ranked(scores, truth)
    f1 = 2 * right / (found + truth.sum())
    return float(f1.max()), float(thresholds[f1.argmax()])


def _sure_threshold(scores: Scores, truth: Marks) -> float:
    thresholds, found, right = _ranked(scores, truth)
    return float(thresholds[(right >= _SURE_PRECISION * found) & (found >= _FEWEST_SURE)].min(initial=np.inf))
