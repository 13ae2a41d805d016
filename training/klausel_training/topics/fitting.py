"""Fits the embeddings and the network by gradient descent, with NumPy and SciPy alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import AFTER, BEFORE, HEADING, VIEWS, Floats, Network, in_context
from klausel_training.topics.gradients import before_context, gradients

WIDTH = 56
HIDDEN = 256
EPOCHS = 8
MIN_STEPS = 200  # a small file needs more epochs
BATCH = 128
RUN = 4  # consecutive clauses that enter a batch together, so that most find their neighbours in it
WARM_UP = 50
NETWORK_RATE = 0.003
EMBEDDING_RATE = 0.1
NGRAM_DROPOUT = 0.3
HEADING_DROPOUT = 0.3
NEIGHBOUR_DROPOUT = 0.2
PERTURBATION = 0.2  # of a vector's length


@dataclass(frozen=True, slots=True)
class Examples:
    features: sparse.csr_array  # a row for each text of `lay_out`
    layout: Layout
    targets: Floats

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, clauses: NDArray[np.intp]) -> "Examples":
        layout, counts = self.layout, self.layout.counts[clauses]
        sentences = np.repeat(layout.firsts[clauses] - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        follows = layout.follows[clauses] & (np.diff(clauses, prepend=-2) == 1)
        features = self.features[np.concatenate([sentences, len(layout.shares) + clauses])]
        return Examples(features, Layout(counts, layout.shares[sentences], follows), self.targets[clauses])


def fit_network(examples: Examples, seed: int) -> tuple[Floats, Network]:
    random = np.random.default_rng(seed)
    embeddings = 0.02 * random.standard_normal((examples.features.shape[1], WIDTH), dtype=np.float32)
    network = _initial_network(examples, random)
    adam, adagrad = _Adam(network), _RowAdagrad(embeddings)
    steps = max(MIN_STEPS, EPOCHS * len(examples) // BATCH)
    for step, clauses in zip(range(1, steps + 1), _batches(len(examples), random), strict=False):
        batch = examples[clauses]
        features = _thinned(batch.features, random)
        kept = _kept_views(len(batch), random)
        sentences, views = in_context(features @ embeddings, batch.layout)
        views *= kept

        # Adversarial training: learn from the input moved in the direction that hurts most.
        worse = gradients(network, sentences, views, batch.layout, batch.targets)
        sentences, views = _moved(sentences, worse.sentences), _moved(views, worse.views)
        slope = gradients(network, sentences, views, batch.layout, batch.targets)

        pace = min(step / WARM_UP, 1 - step / (steps + 1))
        adam.step(slope.network, NETWORK_RATE * pace)
        adagrad.step(features, before_context(slope.sentences, slope.views * kept, batch.layout), EMBEDDING_RATE * pace)
    return embeddings, network


def _initial_network(examples: Examples, random: np.random.Generator) -> Network:
    def weights(inputs: int, outputs: int) -> Floats:
        return random.standard_normal((inputs, outputs), dtype=np.float32) / inputs**0.5

    labels = examples.targets.shape[1]
    views_in = weights(len(VIEWS) * WIDTH, 2 * HIDDEN)
    # A user's file may have no headings or no neighbours. Pages do, and must not meet weights that never learned.
    views_in[WIDTH:] = 0
    return Network(
        views_in=views_in,
        hidden_bias=np.zeros(2 * HIDDEN, dtype=np.float32),
        sentence_in=weights(WIDTH, HIDDEN),
        clause_out=weights(HIDDEN, labels),
        sentence_out=weights(HIDDEN, labels),
        label_bias=np.log((examples.targets.sum(axis=0) + 1) / len(examples)),
    )


def _batches(size: int, random: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    while True:
        runs = (np.arange(size) + random.integers(RUN)) // RUN
        order = np.argsort(random.permutation(runs[-1] + 1)[runs], kind="stable")
        yield from np.array_split(order, max(1, size // BATCH))


def _thinned(features: sparse.csr_array, random: np.random.Generator) -> sparse.csr_array:
    features.data *= (random.random(features.nnz, dtype=np.float32) >= NGRAM_DROPOUT) / np.float32(1 - NGRAM_DROPOUT)
    features.eliminate_zeros()
    return features


def _kept_views(clauses: int, random: np.random.Generator) -> NDArray[np.bool_]:
    kept = np.ones((clauses, len(VIEWS), 1), dtype=np.bool_)
    kept[:, HEADING] = random.random((clauses, 1)) >= HEADING_DROPOUT
    kept[:, BEFORE] = kept[:, AFTER] = random.random((clauses, 1)) >= NEIGHBOUR_DROPOUT
    return kept


def _moved(vectors: Floats, directions: Floats) -> Floats:
    length, steepness = (np.sqrt(np.vecdot(each, each))[..., None] for each in (vectors, directions))
    return vectors + directions * (PERTURBATION * length / (steepness + 1e-12))


class _Adam:
    def __init__(self, network: Network) -> None:
        self._weights = {name: getattr(network, name) for name in Network.__slots__}
        self._moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in self._weights.items()}
        self._steps = 0

    def step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, (mean, square) in self._moments.items():
            slope = getattr(slopes, name)
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            self._weights[name] -= rate * mean / (np.sqrt(square) + 1e-8)


class _RowAdagrad:
    """Touches only the n-grams of the batch, and keeps one step size for each."""

    def __init__(self, embeddings: Floats) -> None:
        self._embeddings = embeddings
        self._squares = np.zeros(len(embeddings), dtype=np.float32)

    def step(self, features: sparse.csr_array, by_text: Floats, rate: float) -> None:
        rows, features = used_columns(features)
        slopes = features.T @ by_text
        self._squares[rows] += np.vecdot(slopes, slopes) / WIDTH
        slopes *= (rate / (np.sqrt(self._squares[rows]) + 1e-6))[:, None]
        self._embeddings[rows] -= slopes


def used_columns(features: sparse.csr_array) -> tuple[NDArray[np.intp], sparse.csr_array]:
    """The columns that are not empty, and the matrix without the others."""
    used = np.zeros(features.shape[1], dtype=np.bool_)
    used[features.indices] = True
    columns = np.flatnonzero(used)
    renumbered = np.empty(len(used), dtype=np.int32)
    renumbered[columns] = np.arange(len(columns))
    parts = features.data, renumbered[features.indices], features.indptr
    return columns, sparse.csr_array(parts, shape=(features.shape[0], len(columns)))
