"""The thesis's logistic regression and multilayer perceptron, both with scikit-learn's defaults."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from klausel_training.studies.topics.learner import PATIENCE, Examples, Inputs, Learner, Losses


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
class Perceptron(Learner):
    epochs: int = 400

    def fit(self, train: Examples, validation: Examples) -> None:
        """Keeps the epoch with the least validation loss."""
        # A generator, not a number: that would give every epoch the same order.
        model = MLPClassifier(random_state=np.random.RandomState(1))
        inputs, labels = train.inputs.astype(np.float32), np.arange(train.truth.shape[1])
        for epoch in range(self.epochs):
            model.partial_fit(inputs, train.truth, classes=labels)
            predicted = model.predict_proba(validation.inputs.astype(np.float32))
            loss = log_loss(validation.truth.ravel(), predicted.ravel())
            self.losses += (Losses(float(model.loss_ / len(labels)), float(loss)),)
            best = np.argmin([losses.validation for losses in self.losses])
            if best == epoch:
                self.model = deepcopy(model)
            elif epoch - best >= PATIENCE:
                break

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        return self.model.predict_proba(inputs.astype(np.float32))

    def size(self) -> int:
        return sum(weights.nbytes for weights in self.model.coefs_)
