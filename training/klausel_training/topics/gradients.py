"""The backward pass of `klausel.classify.topics.network`, for a cross-entropy loss on each label."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import AFTER, BEFORE, CLAUSE, HEADING, NEIGHBOUR_WEIGHT, Floats, Network


@dataclass(frozen=True, slots=True)
class Gradients:
    network: Network
    sentences: Floats
    views: Floats


def gradients(network: Network, sentences: Floats, views: Floats, layout: Layout, targets: Floats) -> Gradients:
    """Of the loss summed over labels and averaged over clauses."""
    seen, owners = network(sentences, views, layout), layout.owners
    logits = (expit(seen.logits) - targets) / len(targets)
    sentence_logits = logits[owners] * (seen.sentence_logits == seen.best_sentence[owners])
    clause_hidden = (logits @ network.clause_out.T) * (seen.clause_hidden > 0)
    sentence_hidden = (sentence_logits @ network.sentence_out.T) * (seen.sentence_hidden > 0)
    by_clause = sparse.csr_array((np.ones_like(layout.shares), np.arange(len(owners)), [*layout.firsts, len(owners)]))
    hidden = np.hstack([clause_hidden, by_clause @ sentence_hidden])
    weights = Network(
        views_in=views.reshape(len(views), -1).T @ hidden,
        hidden_bias=hidden.sum(axis=0),
        sentence_in=sentences.T @ sentence_hidden,
        clause_out=seen.clause_hidden.T @ logits,
        sentence_out=seen.sentence_hidden.T @ sentence_logits,
        label_bias=logits.sum(axis=0),
    )
    return Gradients(
        weights, sentence_hidden @ network.sentence_in.T, (hidden @ network.views_in.T).reshape(views.shape)
    )


def before_context(sentences: Floats, views: Floats, layout: Layout) -> Floats:
    """Takes gradients back through `in_context`, to one per embedded text."""
    links = NEIGHBOUR_WEIGHT * layout.follows[1:, None]
    clauses = views[:, CLAUSE].copy()
    clauses[:-1] += views[1:, BEFORE] * links
    clauses[1:] += views[:-1, AFTER] * links
    return np.vstack([sentences + clauses[layout.owners] * layout.shares[:, None], views[:, HEADING]])
