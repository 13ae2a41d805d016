"""The measures that models and studies report. `truth` and `found` have a row per item and a column per label."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Marks = NDArray[np.bool_]
Documents = Sequence[Hashable] | NDArray[Any]  # the one that each item comes from

_WORD = re.compile(r"[^\W\d_]+")
_SHINGLE = 5
_CALIBRATION_BINS = 10
_RESAMPLES = 2_000


def indicator(labelled: Sequence[Iterable[str]], labels: Sequence[str]) -> Marks:
    """Which of `labels` each item has. Any other label is left out."""
    columns = {label: column for column, label in enumerate(labels)}
    marks = np.zeros((len(labelled), len(labels)), dtype=bool)
    for row, given in enumerate(labelled):
        marks[row, [columns[label] for label in given if label in columns]] = True
    return marks


def precision(truth: Marks, found: Marks) -> float:
    return float((truth & found).sum() / max(1, found.sum()))


def recall(truth: Marks, found: Marks) -> float:
    return precision(found, truth)


def micro_f1(truth: Marks, found: Marks) -> float:
    return float(2 * (truth & found).sum() / max(1, truth.sum() + found.sum()))


def f1_by_label(truth: Marks, found: Marks) -> NDArray[np.float64]:
    return 2 * (truth & found).sum(axis=0) / np.maximum(1, truth.sum(axis=0) + found.sum(axis=0))


def macro_f1(truth: Marks, found: Marks) -> float:
    """Over the labels that occur in `truth`."""
    return float(f1_by_label(truth, found)[truth.any(axis=0)].mean())


def calibration_error(scores: NDArray[np.floating[Any]], correct: Marks) -> float:
    """Expected calibration error over ten bins of equal width.

    Pass the scores that are shown: the many near-zero ones of absent labels would make any model look calibrated.
    """
    bins = np.minimum((scores.ravel() * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, scores.ravel() - correct.ravel())).sum() / max(1, scores.size))


def ratio_interval(numerators: NDArray[Any], denominators: NDArray[Any], documents: Documents) -> tuple[float, float]:
    """The 95% interval of sum(numerators) / sum(denominators), resampling the documents that the items come from."""
    return _interval(_resampled_ratios(numerators, denominators, documents))


def _resampled_ratios(numerators: NDArray[Any], denominators: NDArray[Any], documents: Documents) -> NDArray[Any]:
    """The same documents always give the same draws, so two calls can be compared draw by draw."""
    numbers: dict[Hashable, int] = {}
    owners = np.array([numbers.setdefault(document, len(numbers)) for document in documents])
    draws = np.random.default_rng(0).integers(len(numbers), size=(_RESAMPLES, len(numbers)))
    above, below = (np.bincount(owners, counts)[draws].sum(axis=1) for counts in (numerators, denominators))
    return above / np.maximum(1, below)


def _interval(resampled: NDArray[Any]) -> tuple[float, float]:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)


def micro_f1_interval(truth: Marks, found: Marks, documents: Documents) -> tuple[float, float]:
    return _interval(_resampled_f1(truth, found, documents))


def lead_interval(truth: Marks, found: Marks, rival: Marks, documents: Documents) -> tuple[float, float]:
    """The 95% interval of the lead in micro-F1 over `rival`, with both scored on the same resampled documents."""
    return _interval(_resampled_f1(truth, found, documents) - _resampled_f1(truth, rival, documents))


def _resampled_f1(truth: Marks, found: Marks, documents: Documents) -> NDArray[Any]:
    return _resampled_ratios(2 * (truth & found).sum(axis=1), truth.sum(axis=1) + found.sum(axis=1), documents)


def new_wording(texts: Iterable[str], training_texts: Iterable[str]) -> Marks:
    """Which texts have under half of their word 5-grams in the training texts. Shops share templates."""
    seen = {shingle for text in training_texts for shingle in _shingles(text)}
    return np.array([2 * len(own & seen) < len(own) for own in (set(_shingles(text)) for text in texts)], dtype=bool)


def _shingles(text: str) -> Iterator[str]:
    """A text of under five words is its own single shingle."""
    words = _WORD.findall(text.lower())
    return (" ".join(words[start : start + _SHINGLE]) for start in range(max(1, len(words) - _SHINGLE + 1)))
