"""Fits the classifier. Every setting and threshold is chosen out of fold, within the sentences it is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.flags.classifier import Classifier, Features
from klausel.classify.flags.model import FILE_NAME
from klausel.classify.flags.terms import Terms
from klausel.inference.weights import save_arrays
from klausel.lang import LANGUAGES, language_data
from klausel_training.flags.thresholds import Scores, best_f1, precise_from
from klausel_training.flags.unfair_tos import Tagged, in_split, tagged_sentences, written_sentences
from klausel_training.matrices import to_scipy
from klausel_training.metrics import Marks

_STRENGTHS = (0.25, 0.5)  # the SVM's C
_BLENDS = (0.0, 0.25, 0.5)  # how much the model of "unfair in any way" counts in each tag's score
_UNFAIR_WEIGHT = 3
_SURE_PRECISION = 0.9  # well above the 0.80 promised: a threshold does worse on new text than where it was chosen


@dataclass(frozen=True)
class _Trial:
    strength: float
    blend: float
    threshold: float
    scores: Scores  # out of fold
    f1: float


def train(corpora: Path, out: Path) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for language in LANGUAGES:
        corpus = tagged_sentences(corpora, language)
        arrays |= fit(corpus.where(~in_split(corpus, "test"))).arrays(language)
    save_arrays(out / FILE_NAME, arrays)


def fit(corpus: Tagged, strengths: Sequence[float] = _STRENGTHS) -> Classifier:
    language = corpus.language
    terms = Terms.of_sentences(corpus.texts, language)
    documents = np.unique(corpus.documents, return_inverse=True)[1]
    features = Features.fit(terms, documents, language_data(language, "unfairness"))
    written, written_tags = written_sentences(language)
    written_batches = list(features.batches(Terms.of_sentences(written, language)))
    for batch in written_batches:
        batch[-1] = batch[-1].scaled(0)  # a written sentence has no neighbours
    parts = [
        sparse.vstack([*map(to_scipy, part)], "csr")
        for part in zip(*features.batches(terms), *written_batches, strict=True)
    ]
    tags = np.vstack([corpus.tags, written_tags])

    trials = []
    for strength in strengths:
        margins = _out_of_fold(parts, tags, corpus.folds, strength)
        for blend in _BLENDS:
            scores = _blended(margins, blend)
            f1, threshold = best_f1(scores.max(axis=1), corpus.unfair)
            trials.append(_Trial(strength, blend, threshold, scores - threshold, f1))
    best = max(trials, key=lambda trial: trial.f1)

    sure_from = [precise_from(*tag, _SURE_PRECISION) for tag in zip(best.scores.T, corpus.tags.T, strict=True)]
    weights, bias = (_blended(part, best.blend).astype(np.float32) for part in _committee(parts, tags, best.strength))
    return Classifier(features, weights, bias - np.float32(best.threshold), np.array(sure_from, dtype=np.float32))


def _out_of_fold(parts: list[sparse.csr_array], tags: Marks, folds: NDArray[np.intp], strength: float) -> Scores:
    """The margins of the first `len(folds)` rows. The rest are written ones, which are always trained on."""
    margins = np.zeros((len(folds), tags.shape[1] + 1))
    for fold in np.unique(folds):
        held_out = np.flatnonzero(folds == fold)
        others = np.delete(np.arange(len(tags)), held_out)
        weights, bias = _committee([part[others] for part in parts], tags[others], strength)
        margins[held_out] = sparse.hstack([part[held_out] for part in parts]) @ weights + bias
    return margins


def _committee(parts: list[sparse.csr_array], tags: Marks, strength: float) -> tuple[Scores, Scores]:
    """Half a model of all features, half the mean of models of one part each, so that no part is left undertrained."""
    weights, bias = _svms(parts, tags, strength)
    alone = [_svms([part], tags, 2 * strength) for part in parts[:-1]]
    own_weights = np.vstack([own for own, _ in alone])
    weights[: len(own_weights)] += own_weights / len(alone)
    return weights / 2, (bias + np.mean([own for _, own in alone], axis=0)) / 2


def _svms(parts: list[sparse.csr_array], tags: Marks, strength: float) -> tuple[Scores, Scores]:
    """Weights and biases, with a column for each tag and a last one for any tag."""
    rows = sparse.hstack(parts, "csr", np.float64)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)  # liblinear's limit
    svms = [
        LinearSVC(C=strength, class_weight={True: _UNFAIR_WEIGHT}, dual=True, tol=0.05, random_state=0).fit(rows, truth)
        for truth in (*tags.T, tags.any(axis=1))
    ]
    return np.column_stack([svm.coef_[0] for svm in svms]), np.array([svm.intercept_[0] for svm in svms])


def _blended(columns: Scores, blend: float) -> Scores:
    return (1 - blend) * columns[..., :-1] + blend * columns[..., -1:]
