"""How the paper scores a model: weighted precision, recall and F1 over ten 80/20 splits, or on another kind of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import ShuffleSplit

from klausel_training.studies.cache import SEED
from klausel_training.studies.sentences.data import Sentences

SPLITS = 10


class Estimator(Protocol):
    def fit(self, texts: list[str], types: list[str], /) -> object: ...
    def predict(self, texts: list[str], /) -> Sequence[str]: ...


@dataclass(frozen=True)
class Outcome:
    """The true and the predicted types of each test set."""

    tests: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]

    @property
    def scores(self) -> np.ndarray:
        """Weighted precision, recall and F1: a row per test set."""
        return np.array(
            [precision_recall_fscore_support(*test, average="weighted", zero_division=0)[:3] for test in self.tests]
        )

    @property
    def f1(self) -> float:
        return float(self.scores[:, 2].mean())


def splits(sentences: Sentences, count: int = SPLITS) -> list[tuple[Sentences, Sentences]]:
    """Not stratified, since two types occur once in the rental agreements. Both sides stay in document order."""
    cuts = ShuffleSplit(count, test_size=0.2, random_state=SEED).split(sentences.texts)
    return [(sentences.take(sorted(train)), sentences.take(sorted(test))) for train, test in cuts]


def transfer(make_model: Callable[[], Estimator], train: Sentences, test: Sentences) -> Outcome:
    model = make_model()
    model.fit(list(train.texts), list(train.types))
    return Outcome(((test.types, tuple(map(str, model.predict(list(test.texts))))),))


def cross_validate(make_model: Callable[[], Estimator], sentences: Sentences, count: int = SPLITS) -> Outcome:
    return Outcome(tuple(transfer(make_model, train, test).tests[0] for train, test in splits(sentences, count)))
