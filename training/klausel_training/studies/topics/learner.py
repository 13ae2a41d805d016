"""What the ten classifiers have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import log_loss

from klausel_training.metrics import micro_f1

Inputs = Any
"""A row per clause: sparse TF-IDF scores, or an array of word numbers."""

THRESHOLDS = np.arange(1, 50) / 50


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
    chosen: str = ""  # what was chosen in training, in words

    @abstractmethod
    def fit(self, train: Examples, validation: Examples) -> None: ...

    @abstractmethod
    def probabilities(self, inputs: Inputs) -> np.ndarray: ...

    @abstractmethod
    def size(self) -> int:
        """Bytes of the arrays that predicting needs."""

    def tune(self, probabilities: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
        """The threshold with the best micro-F1, and that F1."""
        candidates = THRESHOLDS.tolist() if self.threshold is None else [self.threshold]
        scores = {threshold: micro_f1(truth, probabilities >= threshold) for threshold in candidates}
        return max(scores.items(), key=lambda item: item[1])


@dataclass
class EpochLearner(Learner):
    """Keeps the epoch with the best validation F1, which goes on rising for a while after the loss has turned."""

    epochs: int = 25
    patience: int = 3

    @abstractmethod
    def start(self, train: Examples) -> None: ...

    @abstractmethod
    def train_epoch(self, train: Examples) -> float:
        """Returns the mean loss."""

    @abstractmethod
    def snapshot(self) -> Any: ...

    @abstractmethod
    def restore(self, snapshot: Any) -> None: ...

    def fit(self, train: Examples, validation: Examples) -> None:
        self.start(train)
        scores = []
        for epoch in range(self.epochs):
            train_loss = self.train_epoch(train)
            probabilities = self.probabilities(validation.inputs)
            self.losses += (Losses(train_loss, float(log_loss(validation.truth.ravel(), probabilities.ravel()))),)
            scores.append(self.tune(probabilities, validation.truth)[1])
            best = int(np.argmax(scores))
            if best == epoch:
                kept = self.snapshot()
            # With few clauses, F1 lies flat for many epochs at first, while the loss falls.
            least_loss = int(np.argmin([losses.validation for losses in self.losses]))
            if epoch - max(best, least_loss) >= self.patience:
                break
        self.restore(kept)
        self.chosen = f"epoch {best + 1} of {len(scores)}"


def sparse_size(matrix: Inputs) -> int:
    return matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes
