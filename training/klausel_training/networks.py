"""Keras, set up to be repeatable, and the way from a Keras network to the plain arrays that serving runs."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats

_STEPS_PER_CALL = 64  # a step of a small network takes less time than a call from Python


@cache
def load_keras() -> Any:
    """TensorFlow takes seconds to import, so call this only once there is something to fit."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # no quicker for small networks, and it prints a warning
    os.environ["KERAS_BACKEND"] = "tensorflow"
    import keras
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    # One thread: results then depend on the seed alone, and CPU time is not spent waiting.
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    return keras


def seeded_keras(seed: int) -> Any:
    """Call it before each network is built."""
    keras = load_keras()
    keras.utils.set_random_seed(seed)
    return keras


def exported(model: Any) -> DenseNetwork:
    """The dense layers of a sequential model that has rectified units between them and ends in logits."""
    layers = [layer for layer in model.layers if isinstance(layer, load_keras().layers.Dense)]
    return DenseNetwork([(layer.kernel.numpy(), layer.bias.numpy()) for layer in layers])


def fit_dense(
    features: Floats,
    targets: NDArray[Any],
    hidden: Sequence[int],
    *,
    steps: int,
    weights: Floats | None = None,
    batch: int = 256,
    rate: float = 0.01,
    decay: float = 0.01,
    dropout: float = 0.0,
    seed: int = 0,
) -> DenseNetwork:
    """`targets` is a class number per row (use `softmax`), or a column of chances per label (use `sigmoid`).

    The network learns on standardised features, and the one returned takes them as they are.
    """
    keras = seeded_keras(seed)
    import tensorflow as tf

    if targets.ndim == 1:
        outputs, loss = int(targets.max()) + 1, keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    else:
        outputs, loss = targets.shape[1], keras.losses.BinaryCrossentropy(from_logits=True)
    model = keras.Sequential([keras.Input(features.shape[1:])])
    for units in hidden:
        model.add(keras.layers.Dense(units, "relu"))
        model.add(keras.layers.Dropout(dropout))
    model.add(keras.layers.Dense(outputs))
    optimizer = keras.optimizers.AdamW(keras.optimizers.schedules.CosineDecay(rate, steps), decay)
    model.compile(optimizer, loss, steps_per_execution=_STEPS_PER_CALL)

    mean, spread = features.mean(axis=0, dtype=np.float64), features.std(axis=0, dtype=np.float64)
    # A feature that never varied in training must not count when it does.
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-4)
    columns = (features - mean) * scale, targets, np.ones(len(targets)) if weights is None else weights
    tensors = [tf.constant(column, tf.float32) for column in columns]
    rows = tf.data.Dataset.range(len(targets)).shuffle(len(targets), seed).repeat().batch(batch).take(steps)
    batches = rows.map(lambda chosen: tuple(tf.gather(tensor, chosen) for tensor in tensors))
    model.fit(batches, shuffle=False, verbose=0)

    (kernel, bias), *later = exported(model).layers
    kernel = kernel * scale[:, None]
    return DenseNetwork([(kernel.astype(np.float32), (bias - mean @ kernel).astype(np.float32)), *later])
