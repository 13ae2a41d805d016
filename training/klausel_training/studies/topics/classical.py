"""The thesis's logistic regression and multilayer perceptron, both with scikit-learn's defaults."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from klausel_training.studies.topics.learner import EpochLearner, Examples, Inputs, Learner


@dataclass
class Logistic(Learner):
    def fit(self, train: Examples, validation: Examples) -> None:
        inputs, truth = train
        self.weights = np.zeros((inputs.shape[1], truth.shape[1]))
        self.intercepts = np.where(truth[0], np.inf, -np.inf)  # stays for a label without both classes
        for label in np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)):
            model = LogisticRegression().fit(inputs, truth[:, label])
            self.weights[:, label], self.intercepts[label] = model.coef_[0], model.intercept_[0]

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        return expit(inputs @ self.weights + self.intercepts)

    def size(self) -> int:
        return self.weights.nbytes


@dataclass
class Perceptron(EpochLearner):
    epochs: int = 400
    patience: int = 10

    def start(self, train: Examples) -> None:
        # A generator, not a number: that would give every epoch the same order.
        self.model = MLPClassifier(random_state=np.random.RandomState(1))

    def train_epoch(self, train: Examples) -> float:
        labels = np.arange(train.truth.shape[1])
        self.model.partial_fit(train.inputs.astype(np.float32), train.truth, classes=labels)
        return float(self.model.loss_ / len(labels))

    def snapshot(self) -> MLPClassifier:
        return deepcopy(self.model)

    def restore(self, snapshot: MLPClassifier) -> None:
        self.model = snapshot

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        return self.model.predict_proba(inputs.astype(np.float32))

    def size(self) -> int:
        return sum(weights.nbytes for weights in self.model.coefs_)
