"""Fits the first stage's network: a sum of n-gram embeddings under one hidden layer."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel_training.metrics import Marks
from klausel_training.networks import exported, seeded_keras

WIDTH = 48
_HIDDEN = 192
_EPOCHS = 14
_BATCH = 128
_NETWORK_RATE, _EMBEDDING_RATE = 0.004, 0.08
_NGRAM_DROPOUT = 0.3
_PERTURBATION = 0.3  # of an embedded sentence's length
_RARE = -4.5  # the logit that every kind starts from


def fit_network(features: sparse.csr_array, flagged: Marks, weights: Floats) -> tuple[Floats, DenseNetwork]:
    """The embeddings, and the layers above them. `weights` has one for each of `flagged`."""
    keras = seeded_keras(0)
    import tensorflow as tf

    last = keras.layers.Dense(flagged.shape[1], bias_initializer=keras.initializers.Constant(_RARE))
    layers = keras.Sequential([keras.Input((WIDTH,)), keras.layers.Dense(_HIDDEN, "relu"), last])
    embeddings = tf.Variable(keras.initializers.RandomNormal(stddev=0.01)((features.shape[1], WIDTH)))
    pace = keras.optimizers.schedules.CosineDecay(1.0, _EPOCHS * (len(flagged) // _BATCH))
    adam: Any = keras.optimizers.Adam(lambda: _NETWORK_RATE * pace(adam.iterations))
    # Keras's own Adagrad passes over the whole table at every step; this one only over the batch's rows.
    adagrad = tf.compat.v1.train.AdagradOptimizer(lambda: _EMBEDDING_RATE * pace(adam.iterations), 1e-6)

    @tf.function(reduce_retracing=True)  # type: ignore[untyped-decorator]
    def step(ngrams: Any, places: Any, values: Any, targets: Any, costs: Any) -> None:
        """Adversarial training: it learns from each sentence moved in the direction that hurts most."""

        def loss(embedded: Any) -> Any:
            return tf.reduce_sum(costs * tf.nn.sigmoid_cross_entropy_with_logits(targets, layers(embedded))) / _BATCH

        bags = tf.SparseTensor(places, values, (_BATCH, tf.size(ngrams, tf.int64)))
        embedded = tf.sparse.sparse_dense_matmul(bags, tf.gather(embeddings, ngrams))
        worse = tf.math.l2_normalize(tf.gradients(loss(embedded), embedded)[0], axis=1)
        moved = embedded + tf.stop_gradient(_PERTURBATION * tf.norm(embedded, axis=1, keepdims=True) * worse)
        of_embeddings, *of_layers = tf.gradients(loss(moved), [embeddings, *(each.value for each in layers.weights)])
        adagrad.apply_gradients([(of_embeddings, embeddings)])
        adam.apply(of_layers, layers.weights)

    for rows, bags in _batches(features):
        step(*bags, flagged[rows].astype(np.float32), weights[rows].astype(np.float32))
    return embeddings.numpy(), exported(layers)


def _batches(features: sparse.csr_array) -> Iterator[tuple[Any, tuple[Any, Any, Floats]]]:
    """Each one's rows, and its n-grams with their places and values."""
    random, count = np.random.default_rng(0), features.shape[0]
    for _ in range(_EPOCHS):
        for rows in random.permutation(count)[: count - count % _BATCH].reshape(-1, _BATCH):
            entries = features[rows].tocoo()
            kept = random.random(entries.nnz) > _NGRAM_DROPOUT
            ngrams, columns = np.unique(entries.col[kept], return_inverse=True)
            places = np.column_stack([entries.row[kept], columns]).astype(np.int64)
            yield rows, (ngrams, places, (entries.data[kept] / (1 - _NGRAM_DROPOUT)).astype(np.float32))
