"""Fits the judge's network with Keras, and exports it as the arrays that `SequenceNetwork` runs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.lexicon import MOST_NOTIONS, Lexicon
from klausel.classify.facts.network import CONTEXT, LENGTH, PLACES, SequenceNetwork, Sequences
from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel_training.networks import seeded_keras

_FILTERS, _HIDDEN, _CONTEXT_WIDTH = 64, 128, 32
_EPOCHS, _BATCH = 14, 128
_WORD_GAIN, _GAIN = 2, 4  # bring the frozen vectors and the fresh embeddings to a size at which they learn soon


def fit_network(
    rows: Sequences, targets: NDArray[np.bool_], weights: Floats, lexicon: Lexicon, vectors: NDArray[np.int8]
) -> SequenceNetwork:
    """The word vectors stay as they are: tuning them fits the written examples, and new wordings less."""
    keras, columns = seeded_keras(0), targets.shape[1]
    model = _model(keras, lexicon, vectors, columns)

    def loss(taught: Any, logits: Any) -> Any:
        errors = keras.ops.binary_crossentropy(taught[:, :columns], logits, from_logits=True)
        return keras.ops.sum(taught[:, columns:] * errors, axis=-1)

    rate = keras.optimizers.schedules.CosineDecay(0.006, _EPOCHS * (len(targets) // _BATCH + 1))
    model.compile(keras.optimizers.AdamW(rate, 0.05), loss, steps_per_execution=32)
    model.fit(list(rows), np.hstack([targets, weights], dtype=np.float32), _BATCH, _EPOCHS, verbose=0)
    return _exported(model, vectors)


def _model(keras: Any, lexicon: Lexicon, vectors: NDArray[np.int8], columns: int) -> Any:
    layers, ops, width = keras.layers, keras.ops, vectors.shape[1]
    words, places = (keras.Input((LENGTH,), dtype="int32") for _ in range(2))
    context = keras.Input((CONTEXT,))
    is_word = ops.expand_dims(ops.cast(places > 0, "float32"), -1)
    frozen = layers.Embedding(*vectors.shape, weights=[vectors / 127], trainable=False)(words)
    notions = layers.Embedding(*lexicon.notions.shape, weights=[lexicon.notions], trainable=False)(words)
    learnt = ops.sum(layers.Embedding(MOST_NOTIONS, width, name="notions")(ops.cast(notions, "int32")), axis=2)
    learnt += layers.Embedding(PLACES, width, name="places")(places)
    read = layers.Dropout(0.3, noise_shape=(None, LENGTH, 1))(frozen) * _WORD_GAIN + learnt * _GAIN
    first = layers.Conv1D(_FILTERS, 3, padding="same", activation="relu", name="first")
    second = layers.Conv1D(_FILTERS, 3, padding="same", activation="relu", name="second")
    close = first(layers.Dropout(0.15)(read * is_word)) * is_word
    pooled = ops.max((close + second(close)) * is_word, axis=1)
    both = ops.concatenate([pooled, layers.Dense(_CONTEXT_WIDTH, use_bias=False, name="context")(context)], axis=-1)
    hidden = layers.Dense(_HIDDEN, "relu", name="hidden")(layers.Dropout(0.15)(both))
    logits = layers.Dense(columns, bias_initializer=keras.initializers.Constant(-3), name="logits")(hidden)
    return keras.Model([words, places, context], logits)


def _exported(model: Any, vectors: NDArray[np.int8]) -> SequenceNetwork:
    def weights(layer: str) -> list[Floats]:
        return list(model.get_layer(layer).get_weights())

    def flat(layer: str, gain: float) -> Floats:
        kernel, bias = weights(layer)
        return np.vstack([kernel.reshape(-1, _FILTERS) * gain, bias])

    notions, places = (weights(layer)[0] * (_GAIN / _WORD_GAIN) for layer in ("notions", "places"))
    head = DenseNetwork([(kernel, bias) for kernel, bias in map(weights, ("hidden", "logits"))])
    kernels = flat("first", _WORD_GAIN), flat("second", 1), weights("context")[0]
    return SequenceNetwork(vectors, notions, places, *kernels, head)
