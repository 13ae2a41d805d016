"""Fits the two stages of the topic model."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from klausel.classify.topics.ensemble import LINEAR_HEADING_WEIGHT, Ensemble, Table
from klausel.classify.topics.network import Floats
from klausel.classify.topics.second_stage import SecondStage, evidence
from klausel.report import Clause
from klausel_training.topics.fitting import Examples, fit_network

EMBEDDING_LEVELS = 4  # on either side of zero; training's noise is coarser than this rounding
LINEAR_LEVELS = 10
LINEAR_COST = 0.4
REVIEW_HIDDEN = 32
REVIEW_DECAY = 0.1  # times the root of the number of candidates, which suits a small file as well as the corpora


@dataclass(frozen=True, slots=True)
class HeldOut:
    """A document, and the opinions of a first stage that has not learned from its fold."""

    clauses: Sequence[Clause]
    opinions: Floats
    targets: Floats
    fold: int


def fit_ensemble(examples: Examples, members: int) -> Ensemble:
    networks = (fit_network(examples, seed) for seed in range(members))
    rounded = tuple((Table.rounded(embeddings, EMBEDDING_LEVELS), network) for embeddings, network in networks)
    return Ensemble(rounded, *_fit_linear(examples))


def _fit_linear(examples: Examples) -> tuple[Table, Floats]:
    """One support vector machine per label, on a clause's sentences and heading added up."""
    layout = examples.layout
    weights = np.concatenate([layout.shares, np.full(len(examples), LINEAR_HEADING_WEIGHT)])
    owners = np.concatenate([layout.owners, np.arange(len(examples))])
    features = sparse.csr_matrix((weights, (owners, np.arange(len(owners))))) @ sparse.csr_matrix(examples.features)
    features.sort_indices()
    table = np.zeros((features.shape[1], examples.targets.shape[1]), dtype=np.float32)
    bias = 2 * examples.targets[0] - 1  # stays for a label that all examples have, or none
    for label, targets in enumerate(examples.targets.T):
        if targets.min() < targets.max():
            machine = LinearSVC(C=LINEAR_COST, dual=True, tol=0.2, random_state=0).fit(features, targets)
            table[:, label], bias[label] = machine.coef_[0], machine.intercept_[0]
    return Table.rounded(table, LINEAR_LEVELS), bias


def fit_review(held_out: Sequence[HeldOut]) -> SecondStage:
    candidates = [evidence(document.clauses, document.opinions) for document in held_out]
    chosen, features = (np.concatenate(part) for part in zip(*candidates, strict=True))
    truths = np.concatenate([document.targets for document in held_out])[chosen] > 0
    mean, spread = features.mean(axis=0), features.std(axis=0)
    # What never varied, such as the neighbours of rows that have none, must not count when it does.
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-4)
    labels = np.eye(chosen.shape[1], dtype=np.float32)[chosen.nonzero()[1]]
    # One average candidate that is right and one that is wrong: an easy file may have no wrong ones.
    inputs = np.pad(np.hstack([(features - mean) * scale, labels]), ((0, 2), (0, 0)))
    decay = REVIEW_DECAY * len(truths) ** 0.5
    network = MLPClassifier((REVIEW_HIDDEN,), solver="lbfgs", alpha=decay, max_iter=100, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # further steps change no score
        network.fit(inputs, np.append(truths, [True, False]))
    hidden, by_label = np.split(network.coefs_[0], [len(scale)])
    hidden = hidden * scale[:, None]
    parts = hidden, by_label + network.intercepts_[0] - mean @ hidden, network.coefs_[1][:, 0], network.intercepts_[1]
    return SecondStage(*(part.astype(np.float32) for part in parts))
