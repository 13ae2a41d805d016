"""Fits the two stages of the topic model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.topics.ensemble import LINEAR_HEADING_WEIGHT, Ensemble, Table
from klausel.classify.topics.second_stage import SecondStage, evidence
from klausel.inference.sparse import Floats
from klausel_training.corpora import Document
from klausel_training.networks import fit_dense
from klausel_training.topics.examples import Examples

EMBEDDING_LEVELS = 4  # on either side of zero; training's noise is coarser than this rounding
LINEAR_LEVELS = 10
LINEAR_COST = 0.4
SECOND_HIDDEN = 32
SECOND_EPOCHS = 40
SECOND_MIN_STEPS = 200
SECOND_BATCH = 512
SECOND_DECAY = 1.0


@dataclass(frozen=True, slots=True)
class HeldOut:
    """A document, and the opinions of a first stage that has not learned from its fold."""

    document: Document
    opinions: Floats
    targets: Floats
    fold: int


def fit_ensemble(examples: Examples, members: int) -> Ensemble:
    from klausel_training.topics.keras_network import fit_network  # only now, so that a refusal comes at once

    networks = (fit_network(examples, seed).exported() for seed in range(members))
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


def fit_second_stage(held_out: Sequence[HeldOut]) -> SecondStage:
    candidates = [evidence(each.document.clauses, each.opinions) for each in held_out]
    chosen, features = (np.concatenate(part) for part in zip(*candidates, strict=True))
    truths = np.concatenate([each.targets for each in held_out])[chosen]
    labels = np.eye(chosen.shape[1], dtype=np.float32)[chosen.nonzero()[1]]
    steps = max(SECOND_MIN_STEPS, SECOND_EPOCHS * len(truths) // SECOND_BATCH)
    network = fit_dense(
        np.hstack([features, labels]),
        truths[:, None],
        [SECOND_HIDDEN],
        steps=steps,
        batch=SECOND_BATCH,
        decay=SECOND_DECAY,
    )
    (kernel, bias), (output, output_bias) = network.layers
    hidden, by_label = np.split(kernel, [features.shape[1]])
    return SecondStage(hidden, by_label + bias, output[:, 0], output_bias)
