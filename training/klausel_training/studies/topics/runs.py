"""Fits one of the ten classifiers, tunes its threshold, and keeps what the tables need."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

import numpy as np

from klausel_training.networks import load_keras
from klausel_training.studies.cache import Cache
from klausel_training.studies.topics.classical import Logistic, Perceptron
from klausel_training.studies.topics.data import Corpus, Lemmas
from klausel_training.studies.topics.features import MAX_LEMMAS, VOCABULARY, Features, MultiInput, Tfidf, WordNumbers
from klausel_training.studies.topics.learner import EpochLearner, Examples, Learner, Losses
from klausel_training.studies.topics.mlknn import Mlknn
from klausel_training.studies.topics.networks import EmbeddingCnn, Lstm, Network, TfidfCnn
from klausel_training.studies.topics.svc import KernelSvc

TIMED_PAGES = 10
PAGE_CLAUSES = 45

T = TypeVar("T")


class Classifier(StrEnum):
    """In the order of the thesis's table 6.4."""

    SVC = "SVC"
    MULTI_INPUT_SVC = "Multi-input SVC"
    LOGISTIC = "Logistic regression"
    MLKNN = "MLkNN"
    MLP = "MLP"
    MULTI_INPUT_MLP = "Multi-input MLP"
    CNN = "CNN"
    EMBEDDING_CNN = "CNN with embeddings"
    MULTI_INPUT_CNN = "Multi-input CNN"
    LSTM = "LSTM"


MULTI_INPUT = (Classifier.MULTI_INPUT_SVC, Classifier.MULTI_INPUT_MLP, Classifier.MULTI_INPUT_CNN)


@dataclass(frozen=True)
class Model:
    features: Features
    learner: Learner
    threshold: float

    def predict(self, clauses: Sequence[Lemmas]) -> np.ndarray:
        return self.learner.probabilities(self.features(clauses)) >= self.threshold


@dataclass(frozen=True)
class Run:
    predicted: np.ndarray  # test clauses × labels
    page_seconds: float  # CPU time, as is the fit's
    size: int
    validation_f1: float | None = None
    threshold: float | None = None
    fit_seconds: float | None = None
    losses: tuple[Losses, ...] = ()
    chosen: str = ""
    model: Model | None = None  # kept for the plain SVC only, which others build on


@dataclass(frozen=True)
class Runner:
    cache: Cache
    max_epochs: int | None = None

    def run(self, classifier: Classifier, corpus: Corpus, level: int) -> Run:
        learner = _learner(classifier, corpus)
        if self.max_epochs and isinstance(learner, EpochLearner):
            learner = replace(learner, epochs=self.max_epochs)
        inputs = (learner, VOCABULARY, MAX_LEMMAS, [split.fingerprint for split in corpus])
        name = f"topics-{classifier.name.lower()}-level{level}"
        return self.cache.get(name, inputs, lambda: self._fit(classifier, learner, corpus, level))

    def svc(self, corpus: Corpus, level: int) -> Model:
        model = self.run(Classifier.SVC, corpus, level).model
        assert model is not None
        return model

    def _fit(self, classifier: Classifier, learner: Learner, corpus: Corpus, level: int) -> Run:
        level_one = self.svc(corpus, 1) if classifier in MULTI_INPUT else None
        if isinstance(learner, Network):
            load_keras()  # not part of the fit time
        started = time.process_time()
        features = _features(classifier, corpus.train.clauses, level_one)
        labels = corpus.labels(level)
        train, validation = (
            Examples(features(split.clauses), split.truth(labels, level)) for split in (corpus.train, corpus.validation)
        )
        learner.fit(train, validation)
        threshold, validation_f1 = learner.tune(learner.probabilities(validation.inputs), validation.truth)
        fit_seconds = time.process_time() - started
        model = Model(features, learner, threshold)
        return Run(
            predicted=model.predict(corpus.test.clauses),
            validation_f1=validation_f1,
            threshold=threshold,
            fit_seconds=fit_seconds,
            page_seconds=page_seconds(model.predict, corpus.test.clauses),
            size=learner.size() + (level_one.learner.size() if level_one else 0),
            losses=learner.losses,
            chosen=learner.chosen,
            model=model if classifier is Classifier.SVC else None,
        )


def _learner(classifier: Classifier, corpus: Corpus) -> Learner:
    return {
        Classifier.SVC: KernelSvc(),
        Classifier.MULTI_INPUT_SVC: KernelSvc(),
        Classifier.LOGISTIC: Logistic(),
        Classifier.MLKNN: Mlknn(),
        Classifier.MLP: Perceptron(),
        Classifier.MULTI_INPUT_MLP: Perceptron(),
        Classifier.CNN: TfidfCnn(),
        Classifier.EMBEDDING_CNN: EmbeddingCnn(),
        Classifier.MULTI_INPUT_CNN: TfidfCnn(beside=len(corpus.labels(1))),
        Classifier.LSTM: Lstm(),
    }[classifier]


def _features(classifier: Classifier, train: Sequence[Lemmas], level_one: Model | None) -> Features:
    if level_one:
        return MultiInput(train, level_one.predict, with_length=classifier is not Classifier.MULTI_INPUT_CNN)
    return WordNumbers(train) if classifier in (Classifier.EMBEDDING_CNN, Classifier.LSTM) else Tfidf(train)


def page_seconds(process: Callable[[Sequence[T]], object], clauses: Sequence[T]) -> float:
    """The median CPU time for a typical page's number of clauses."""
    times = []
    for start in range(0, len(clauses), PAGE_CLAUSES)[:TIMED_PAGES]:
        started = time.process_time()
        process(clauses[start : start + PAGE_CLAUSES])
        times.append(time.process_time() - started)
    return float(np.median(times))
