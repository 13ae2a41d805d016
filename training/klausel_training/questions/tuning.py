"""Tunes the word vectors so that, within its document, a question lands on the sentences that answer it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import MIN_DOCUMENTS
from klausel.inference.sparse import Floats
from klausel.inference.tokens import Tokens
from klausel.questions.index import HEADING_SHARE
from klausel_training.networks import seeded_keras
from klausel_training.questions.batches import Batches
from klausel_training.questions.data import AskedTerms
from klausel_training.questions.vocabulary import Words

EPOCHS = 6
RATE = 0.0008  # the distilled vectors know more than a few thousand questions can teach: move them gently
_SHARED_RATE = 0.1  # for the matrices, which move every word at once
_SHARPNESS = 12  # of the soft maximum over a text's words
IMPOSSIBLE = -1e4  # a logit


class Tuned(NamedTuple):
    vectors: Floats
    weights: Floats  # of each word, in a question
    to_answer: Floats


def tuned(vectors: Floats, words: Words, documents: Sequence[AskedTerms], seed: int) -> Tuned:
    keras = seeded_keras(seed)
    import tensorflow as tf

    batches = Batches(words, documents, np.random.default_rng(seed))
    network = _network(keras, vectors / np.median(np.linalg.norm(vectors, axis=1)), words)
    rate = keras.optimizers.schedules.CosineDecay(RATE, EPOCHS * batches.steps)
    network.compile(keras.optimizers.Adam(rate, beta_2=0.99, epsilon=1e-5), listwise_loss)
    inputs = (tf.TensorSpec([None], tf.int32), *[tf.TensorSpec([None] * 2, tf.int32)] * 2)
    table = tf.TensorSpec([None] * 3)
    signature = ((*inputs, table, table, table, table), table)
    network.fit(
        tf.data.Dataset.from_generator(lambda: batches.of(EPOCHS), output_signature=signature), shuffle=False, verbose=0
    )
    return Tuned(*(part.numpy() for part in (*network.meanings(tf.range(len(words))), network.to_answer())))


def listwise_loss(answers: Any, logits: Any) -> Any:
    """Minus the log of the chance given to all right answers together. `answers` has the question's weight at each."""
    from keras import ops

    right = ops.logsumexp(ops.where(answers > 0, logits, IMPOSSIBLE), axis=-1)
    return ops.max(answers, axis=-1) * (ops.logsumexp(logits, axis=-1) - right)


def _network(keras: Any, distilled: Floats, words: Words) -> Any:
    import tensorflow as tf

    ops, width = keras.ops, distilled.shape[1]
    is_common = words.uses >= MIN_DOCUMENTS
    runs, run_count = _letter_runs(words, is_common)
    rarity = (1 - np.log1p(words.uses) / np.log(words.uses.max() * 4)).astype(np.float32)

    def unit(vectors: Any) -> Any:
        return vectors * ops.rsqrt(ops.sum(vectors**2, axis=-1, keepdims=True) + 1e-6)

    def cosines(some: Any, others: Any) -> Any:
        return tf.matmul(some, others, transpose_b=True)

    class Network(keras.Model):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            # In each, the last column changes a word's weight.
            self.by_word = self.add_weight((int(is_common.sum()), width + 1), "zeros")
            self.by_letters = self.add_weight((run_count, width + 1), "zeros")
            self.by_meaning = self.add_weight((width, width + 1), "zeros")
            self.turn = self.add_weight((width, width), "zeros")
            self.log_scales = self.add_weight((6,), "zeros")
            self.built = True

        def meanings(self, rows: Any) -> tuple[Any, Any]:
            """What one word learns, it shares with words that are spelt alike or mean the like."""
            start, own_runs = tf.gather(distilled, rows), tf.gather(runs, rows)
            change = tf.gather(self.by_word, tf.minimum(rows, self.by_word.shape[0] - 1))
            change *= tf.gather(is_common.astype(np.float32), rows)[:, None]
            places = tf.stack([own_runs.value_rowids(), own_runs.values], axis=1)
            shares = tf.gather(tf.math.rsqrt(tf.cast(own_runs.row_lengths(), tf.float32)), places[:, 0])
            spelling = tf.SparseTensor(places, shares, [own_runs.nrows(), run_count])
            change += tf.sparse.sparse_dense_matmul(spelling, self.by_letters.value)
            change += start @ self.by_meaning * _SHARED_RATE
            vectors = start + change[:, :-1]
            lengths = ops.sqrt(ops.sum(vectors**2, axis=-1) + 1e-6)
            return vectors, tf.gather(rarity, rows) * lengths * ops.exp(5 * change[:, -1])

        def to_answer(self) -> Any:
            return ops.eye(width) + self.turn * _SHARED_RATE

        def call(self, inputs: Any) -> Any:
            rows, told_words, asked_words, sentences, headings, owners, questions = inputs
            vectors, weights = self.meanings(rows)
            told, asked = tf.gather(vectors, told_words), tf.gather(vectors, asked_words)
            scales = ops.exp(5 * self.log_scales)

            # As `Index` and `Query` do it. The numbers are first guesses, which the scales correct.
            query, sentence = unit(unit(questions @ asked) @ self.to_answer()), unit(sentences @ told)
            clause = unit(owners @ sentence + HEADING_SHARE * unit(headings @ told))
            logits = 10 * scales[0] * cosines(query, sentence) + 10 * scales[1] * cosines(query, clause) @ owners

            # Word by word: how like each asked word the likest one of a sentence or clause is.
            likeness = ops.exp(_SHARPNESS * (cosines(unit(asked), unit(told)) - 1))
            in_sentence = cosines(likeness, sentences)
            in_clause = cosines(in_sentence, owners) + cosines(likeness, headings)
            likest = [ops.log(sums / (1 + sums) + 1e-3) / _SHARPNESS for sums in (in_sentence, in_clause)]
            shares = questions * tf.gather(weights, asked_words)[:, None]
            shares /= ops.sum(shares, axis=-1, keepdims=True) + 0.3
            logits += shares @ (3 * scales[2] * likest[0] + 5 * scales[3] * likest[1] @ owners)

            # A clause of many sentences should not win by their number.
            siblings = ops.sum(owners, axis=2)[:, None] @ owners
            logits = ops.where(siblings > 0, logits - 0.4 * scales[5] * ops.log(siblings + 1e-6), IMPOSSIBLE)
            no_answer = ops.ones_like(logits[..., :1]) * 5 * scales[4]
            return ops.concatenate([logits, no_answer], axis=-1)

    return Network()


def _letter_runs(words: Words, is_common: NDArray[np.bool_]) -> tuple[Any, int]:
    """For each word, the numbers of those runs of its letters that several words have; and how many there are."""
    import tensorflow as tf

    tokens = Tokens(words.folded)
    _, which, rows, _ = (tokens.characters(4) + tokens.characters(5)).tally
    is_shared = (np.bincount(which) >= 4) & (np.bincount(which, is_common[rows]) >= 2)
    numbers, kept = np.cumsum(is_shared) - 1, is_shared[which]
    return tf.RaggedTensor.from_value_rowids(numbers[which[kept]], rows[kept], len(words)), int(is_shared.sum())
