"""One-vs-rest `SVC(probability=True)`, with one RBF kernel matrix shared by all labels and folds."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn import config_context
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold
from sklearn.svm import SVC

from klausel_training.studies.cache import SEED
from klausel_training.studies.topics.learner import Examples, Inputs, Learner, sparse_size


@dataclass
class KernelSvc(Learner):
    folds: int = 5  # for the decision values that the probabilities are fitted to, as in libsvm

    def fit(self, train: Examples, validation: Examples) -> None:
        inputs, truth = train
        variance = inputs.multiply(inputs).mean() - inputs.mean() ** 2
        self.gamma = float(1 / (inputs.shape[1] * variance))  # scikit-learn's gamma="scale"
        kernel = rbf_kernel(inputs, gamma=self.gamma)
        held_out = np.zeros(truth.shape)
        for kept, left in KFold(self.folds, shuffle=True, random_state=SEED).split(truth):
            duals, intercepts = _solve(kernel[np.ix_(kept, kept)], truth[kept])
            held_out[left] = kernel[np.ix_(left, kept)] @ duals + intercepts
        self.slopes, self.offsets = np.transpose([_platt(*pair) for pair in zip(held_out.T, truth.T, strict=True)])
        duals, self.intercepts = _solve(kernel, truth)
        supporting = duals.any(axis=1)
        self.vectors, self.duals = inputs[supporting], duals[supporting]

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        return self.calibrate(rbf_kernel(inputs, self.vectors, gamma=self.gamma) @ self.duals + self.intercepts)

    def calibrate(self, decisions: np.ndarray) -> np.ndarray:
        return expit(decisions * self.slopes + self.offsets)

    def size(self) -> int:
        return sparse_size(self.vectors) + self.duals[self.duals != 0].nbytes


def _solve(kernel: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Dual coefficients (clauses × labels) and intercepts. A label without both classes gets a constant."""
    duals, intercepts = np.zeros(truth.shape), np.where(truth[0], 1.0, -1.0)
    with config_context(assume_finite=True):
        for label in np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)):
            machine = SVC(kernel="precomputed").fit(kernel, truth[:, label])
            duals[machine.support_, label], intercepts[label] = machine.dual_coef_[0], machine.intercept_[0]
    return duals, intercepts


def _platt(decisions: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Slope and offset of the sigmoid from decision to probability, with Platt's softened targets."""
    positives, negatives = truth.sum(), (~truth).sum()
    targets = np.where(truth, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.column_stack([decisions, np.ones_like(decisions)])

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        logits = design @ parameters
        return np.sum(np.logaddexp(0, logits) - targets * logits), (expit(logits) - targets) @ design

    return minimize(loss, [0.0, np.log((positives + 1) / (negatives + 1))], jac=True, method="L-BFGS-B").x
