"""Chooses the score from which an item counts as found."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel_training.metrics import Marks

Scores = NDArray[np.floating[Any]]

_CLOSE_F1 = 0.01
_FEWEST_FOUND = 10  # a precision over fewer says nothing


def best_f1(scores: Scores, truth: Marks) -> tuple[float, float]:
    """The best F1, and the middle of the thresholds that come close to it: the very peak is mostly chance."""
    thresholds, found, right = _ranked(scores, truth)
    f1 = 2 * right / (found + truth.sum())
    return float(f1.max()), float(np.median(thresholds[f1 >= f1.max() - _CLOSE_F1]))


def precise_from(scores: Scores, truth: Marks, precision: float) -> float:
    """The lowest threshold that has this precision; infinite if none has."""
    thresholds, found, right = _ranked(scores, truth)
    return float(thresholds[(right >= precision * found) & (found >= _FEWEST_FOUND)].min(initial=np.inf))


def _ranked(scores: Scores, truth: Marks) -> tuple[Scores, NDArray[np.intp], NDArray[np.intp]]:
    """Each score as a threshold, highest first, with how many it would find and how many of those rightly."""
    order = np.argsort(-scores, kind="stable")
    return scores[order], np.arange(1, len(order) + 1), np.cumsum(truth[order])
