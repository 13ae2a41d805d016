"""What the ten classifiers have in common."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

Inputs = Any
"""A row per clause: sparse TF-IDF scores, or an array of word numbers."""

PATIENCE = 3


class Examples(NamedTuple):
    inputs: Inputs
    truth: np.ndarray  # clauses × labels, boolean


class Losses(NamedTuple):
    """Mean binary cross-entropy after an epoch."""

    train: float
    validation: float


class Learner(ABC):
    """Subclasses are dataclasses whose fields are their settings, so that the repr keys the cache."""

    threshold: float | None = None  # None: tuned on validation
    losses: tuple[Losses, ...] = ()
    chosen: str = ""  # what a search over settings found

    @abstractmethod
    def fit(self, train: Examples, validation: Examples) -> None: ...

    @abstractmethod
    def probabilities(self, inputs: Inputs) -> np.ndarray: ...

    @abstractmethod
    def size(self) -> int:
        """Bytes of the arrays that predicting needs."""


def sparse_size(matrix: Inputs) -> int:
    return matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes
