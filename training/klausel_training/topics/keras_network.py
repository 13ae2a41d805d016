"""`klausel.classify.topics.network` and its embeddings in Keras. Importing this loads TensorFlow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from klausel.classify.topics.network import NEIGHBOUR_WEIGHT, VIEWS, Network
from klausel.inference.sparse import Floats
from klausel_training.networks import load_keras, seeded_keras
from klausel_training.topics.examples import BATCH, Batch, Examples

keras = load_keras()
import tensorflow as tf  # noqa: E402  (it is quiet only after `load_keras`)

WIDTH = 56
HIDDEN = 192
EPOCHS = 12
MIN_STEPS = 200  # a small file needs more epochs
WARM_UP = 50
NETWORK_RATE = 0.003
EMBEDDING_RATE = 0.04
PERTURBATION = 0.17  # of the length of all that a clause's reading takes in
CLEAN_SHARE = 0.3  # of the loss; the rest is that of the perturbed input
LESSON_WEIGHT = 2.0

Tensor = Any


class TrainableNetwork(keras.Model):  # type: ignore[name-defined, misc]
    def __init__(self, examples: Examples, steps: int) -> None:
        super().__init__()
        ngrams, labels, start = examples.features.shape[1], examples.targets.shape[1], keras.initializers
        self.embeddings = self.add_weight((ngrams, WIDTH), start.RandomNormal(stddev=0.02))
        # A user's file may have no headings or no neighbours. Pages do, and must not meet weights that never learned.
        own_view = np.asarray(start.LecunNormal()((WIDTH, 2 * HIDDEN)))
        views_in = np.pad(own_view, ((0, (len(VIEWS) - 1) * WIDTH), (0, 0)))
        self.views_in = self.add_weight(views_in.shape, start.Constant(views_in))
        self.hidden_bias = self.add_weight((2 * HIDDEN,), "zeros")
        self.sentence_in = self.add_weight((WIDTH, HIDDEN), "lecun_normal")
        self.clause_out = self.add_weight((HIDDEN, labels), "lecun_normal")
        self.sentence_out = self.add_weight((HIDDEN, labels), "lecun_normal")
        priors = np.log((examples.targets.sum(axis=0) + 1) / len(examples))
        self.label_bias = self.add_weight((labels,), start.Constant(priors))
        self.built = True

        pace = keras.optimizers.schedules.CosineDecay(0.0, steps - WARM_UP, warmup_target=1.0, warmup_steps=WARM_UP)

        def rate(highest: float) -> Callable[[], Tensor]:
            return lambda: highest * pace(self.optimizer.iterations)

        self.compile(keras.optimizers.Adam(rate(NETWORK_RATE), epsilon=1e-8), jit_compile=False)
        # Keras's own Adagrad passes over the whole table at every step; this one only over the batch's rows.
        self.adagrad = tf.compat.v1.train.AdagradOptimizer(rate(EMBEDDING_RATE), initial_accumulator_value=1e-8)

    def in_context(self, batch: Batch) -> tuple[Tensor, Tensor]:
        sentence_count = tf.size(batch.owners, tf.int64)
        shape = sentence_count + tf.size(batch.follows, tf.int64), tf.size(batch.ngrams, tf.int64)
        features = tf.SparseTensor(batch.places, batch.values, shape)
        embedded = tf.sparse.sparse_dense_matmul(features, tf.gather(self.embeddings.value, batch.ngrams))
        sentences, headings = embedded[:sentence_count], embedded[sentence_count:]
        clauses = tf.math.segment_sum(sentences * batch.shares[:, None], batch.owners)
        links = batch.follows[1:, None] * NEIGHBOUR_WEIGHT
        before, after = tf.pad(clauses[:-1] * links, [[1, 0], [0, 0]]), tf.pad(clauses[1:] * links, [[0, 1], [0, 0]])
        return sentences, tf.stack([clauses, headings, before, after], axis=1) * batch.kept_views[..., None]

    def logits(self, sentences: Tensor, views: Tensor, owners: Tensor) -> Tensor:
        hidden = tf.reshape(views, [-1, len(VIEWS) * WIDTH]) @ self.views_in + self.hidden_bias
        for_clause, for_sentences = tf.split(hidden, 2, axis=1)
        sentence_hidden = tf.nn.relu(sentences @ self.sentence_in + tf.gather(for_sentences, owners))
        best_sentence = tf.math.segment_max(sentence_hidden @ self.sentence_out, owners)
        return tf.nn.relu(for_clause) @ self.clause_out + best_sentence + self.label_bias

    def lesson_loss(self, sentences: Tensor, lessons: Tensor) -> Tensor:
        """Of each sentence, read as a clause that stands alone."""
        for_clause, for_sentence = tf.split(sentences @ self.views_in[:WIDTH] + self.hidden_bias, 2, axis=1)
        as_sentence = tf.nn.relu(sentences @ self.sentence_in + for_sentence) @ self.sentence_out
        logits = tf.nn.relu(for_clause) @ self.clause_out + as_sentence + self.label_bias
        losses = tf.nn.sigmoid_cross_entropy_with_logits(keras.ops.nan_to_num(lessons), logits)
        return tf.reduce_mean(tf.reduce_sum(tf.where(tf.math.is_nan(lessons), 0.0, losses), axis=1))

    def train_step(self, batch: Batch) -> dict[str, Tensor]:
        """Adversarial training: it also learns from the input moved in the direction that hurts most."""

        def loss_of(sentences: Tensor, views: Tensor) -> Tensor:
            logits = self.logits(sentences, views, batch.owners)
            return tf.reduce_mean(tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(batch.targets, logits), axis=1))

        def length(sentences: Tensor, views: Tensor) -> Tensor:
            by_sentence = tf.reduce_sum(sentences**2, axis=1)
            return tf.sqrt(tf.math.segment_sum(by_sentence, batch.owners) + tf.reduce_sum(views**2, axis=(1, 2)))

        with tf.GradientTape(persistent=True) as tape:
            sentences, views = self.in_context(batch)
            clean = loss_of(sentences, views)
            with tape.stop_recording():
                slopes = tape.gradient(clean, (sentences, views))
                reach = PERTURBATION * length(sentences, views) / (length(*slopes) + 1e-12)
                moves = slopes[0] * tf.gather(reach, batch.owners)[:, None], slopes[1] * reach[:, None, None]
            loss = CLEAN_SHARE * clean + (1 - CLEAN_SHARE) * loss_of(sentences + moves[0], views + moves[1])
            loss += LESSON_WEIGHT * self.lesson_loss(sentences, batch.lessons)
        layers = [getattr(self, name) for name in Network.__slots__]
        of_embeddings, *of_layers = tape.gradient(loss, [self.embeddings, *layers])
        self.adagrad.apply_gradients([(of_embeddings, self.embeddings.value)])
        self.optimizer.apply(of_layers, layers)
        return {"loss": loss}

    def exported(self) -> tuple[Floats, Network]:
        return self.embeddings.numpy(), Network(*(getattr(self, name).numpy() for name in Network.__slots__))


def fit_network(examples: Examples, seed: int) -> TrainableNetwork:
    seeded_keras(seed)
    steps = max(MIN_STEPS, EPOCHS * len(examples) // BATCH)
    batches = examples.batches(np.random.default_rng(seed))
    signature = Batch(*(tf.TensorSpec([None, *part.shape[1:]], part.dtype) for part in next(batches)))
    network = TrainableNetwork(examples, steps)
    dataset = tf.data.Dataset.from_generator(lambda: batches, output_signature=signature)
    network.fit(dataset, steps_per_epoch=steps, shuffle=False, verbose=0)
    return network
