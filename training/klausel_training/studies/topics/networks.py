"""The thesis's Keras models. TensorFlow takes seconds to import, so only a model that is not cached imports it."""

import warnings
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import logit

from klausel_training.networks import load_keras, seeded_keras
from klausel_training.studies.cache import SEED
from klausel_training.studies.topics.features import MAX_LEMMAS, PADDING, VOCABULARY
from klausel_training.studies.topics.learner import EpochLearner, Examples, Inputs

FILTERS = (64, 48, 48)
KERNEL = 5
DROPOUT = 0.5
EMBEDDING = 64
BATCH = 64

Tensor = Any


@dataclass
class Network(EpochLearner):
    learning_rate: float = 0.003

    @abstractmethod
    def body(self, train: Examples) -> tuple[Tensor, Tensor]:
        """The input, and what the final dense layer sees."""

    def batch(self, inputs: Inputs) -> np.ndarray:
        return inputs.astype(np.float32).toarray() if sparse.issparse(inputs) else inputs

    def batch_rows(self, inputs: Inputs) -> list[np.ndarray]:
        return _in_batches(self.random.permutation(inputs.shape[0]))

    def start(self, train: Examples) -> None:
        keras = seeded_keras(SEED)
        source, hidden = self.body(train)
        # Starting from the labels' frequencies saves the epochs that would go into learning that all are rare.
        prior = keras.initializers.Constant(logit((train.truth.sum(axis=0) + 1) / (len(train.truth) + 2)))
        output = keras.layers.Dense(train.truth.shape[1], activation="sigmoid", bias_initializer=prior)(hidden)
        self.model = keras.Model(source, output)
        self.model.compile(keras.optimizers.Adam(self.learning_rate), "binary_crossentropy")
        self.random = np.random.default_rng(SEED)

    def train_epoch(self, train: Examples) -> float:
        total = 0.0
        for rows in self.batch_rows(train.inputs):
            self.model.reset_metrics()
            loss = self.model.train_on_batch(self.batch(train.inputs[rows]), train.truth[rows].astype(np.float32))
            total += float(loss) * len(rows)
        return total / len(train.truth)

    def snapshot(self) -> list[np.ndarray]:
        return self.model.get_weights()

    def restore(self, snapshot: list[np.ndarray]) -> None:
        self.model.set_weights(snapshot)

    def probabilities(self, inputs: Inputs) -> np.ndarray:
        batches = _in_batches(np.arange(inputs.shape[0]))
        return np.vstack([self.model.predict_on_batch(self.batch(inputs[rows])) for rows in batches])

    def size(self) -> int:
        return sum(weights.nbytes for weights in self.model.get_weights())


def _in_batches(rows: np.ndarray) -> list[np.ndarray]:
    return np.split(rows, range(BATCH, len(rows), BATCH))


def _convolutions(sequence: Tensor, strides: tuple[int, ...]) -> Tensor:
    layers = load_keras().layers
    for filters, stride in zip(FILTERS, strides, strict=True):
        sequence = layers.Conv1D(filters, KERNEL, strides=stride, padding="same", activation="relu")(sequence)
    return layers.Flatten()(layers.Dropout(DROPOUT)(sequence))


@dataclass
class TfidfCnn(Network):
    """Convolves along the TF-IDF vector. The last `beside` columns go straight to the dense layer."""

    beside: int = 0
    strides: tuple[int, ...] = (5, 5, 1)  # 24 times less arithmetic than stride 1; 25 scores still get 48 filters

    def body(self, train: Examples) -> tuple[Tensor, Tensor]:
        keras = load_keras()
        source = keras.Input(train.inputs.shape[1:])
        width = train.inputs.shape[1] - self.beside
        hidden = _convolutions(source[:, :width, None], self.strides)
        return source, keras.layers.Concatenate()([hidden, source[:, width:]]) if self.beside else hidden


@dataclass
class EmbeddingCnn(Network):
    def body(self, train: Examples) -> tuple[Tensor, Tensor]:
        keras = load_keras()
        source = keras.Input((MAX_LEMMAS,), dtype="int32")
        return source, _convolutions(keras.layers.Embedding(VOCABULARY, EMBEDDING)(source), (1, 1, 1))


@dataclass
class Lstm(Network):
    units: int = 64
    learning_rate: float = 0.01

    def body(self, train: Examples) -> tuple[Tensor, Tensor]:
        keras = load_keras()
        # Said of an LSTM that uses the mask and returns no sequence for it to apply to.
        warnings.filterwarnings("ignore", "Layer .{1,60} was passed an input with a mask")
        source = keras.Input((None,), dtype="int32")
        embedded = keras.layers.Embedding(VOCABULARY, EMBEDDING, mask_zero=True)(source)
        read = keras.layers.Bidirectional(keras.layers.LSTM(self.units))(embedded)
        return source, keras.layers.Dropout(DROPOUT)(read)

    def batch(self, inputs: Inputs) -> np.ndarray:
        return inputs[:, : max(1, (inputs != PADDING).sum(axis=1).max())]

    def batch_rows(self, inputs: Inputs) -> list[np.ndarray]:
        """Clauses of similar length together, so that few steps are spent on padding."""
        lengths = (inputs != PADDING).sum(axis=1)
        batches = _in_batches(np.argsort(lengths * self.random.uniform(0.7, 1.3, len(lengths))))
        return [batches[index] for index in self.random.permutation(len(batches))]
