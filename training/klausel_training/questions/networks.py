"""The three small networks, which learn from the signals of questions that the word vectors have not seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel.lang import Language
from klausel.questions.model import Networks, verdict_signals
from klausel.questions.signals import Signals
from klausel_training.networks import exported, fit_dense, seeded_keras
from klausel_training.questions.data import AskedTerms, Example, Origin
from klausel_training.questions.tuning import IMPOSSIBLE, listwise_loss

_RIVALS = 32  # the longest list that is learned from
_STEPS, _BATCH = 1_000, 64
_GENERAL_WEIGHT = 0.3


class Trial(NamedTuple):
    """One question, in one language, put to its document."""

    document: AskedTerms
    example: Example
    language: Language
    signals: Signals

    @property
    def right_clauses(self) -> NDArray[np.bool_]:
        terms = self.document.terms
        return np.isin(np.arange(len(terms.clauses)), terms.owners[list(self.example.sentences)])


def fit_networks(trials: Sequence[Trial], seed: int) -> Networks:
    labelled = [trial for trial in trials if trial.example.origin is Origin.LABELLED]
    lists = [(trial.signals.clauses, trial.right_clauses) for trial in labelled if trial.example.sentences]
    clauses = _fit_ranker(lists, [24], seed)

    judged = [trial for trial in trials if trial.example.origin is not Origin.WRITTEN]
    signals = np.array([verdict_signals(one.signals, clauses(one.signals.clauses)[:, 0]) for one in judged])
    is_answered = np.array([[bool(trial.example.sentences)] for trial in judged])
    weights = np.array([_GENERAL_WEIGHT if one.example.origin is Origin.GENERAL else 1 for one in judged], np.float32)
    answers = fit_dense(signals, is_answered, [16], steps=_STEPS, weights=weights, decay=0.5, dropout=0.2, seed=seed)
    return Networks(_fit_ranker([one for trial in trials for one in sentence_lists(trial)], [], seed), clauses, answers)


def sentence_lists(trial: Trial) -> list[tuple[Floats, NDArray[np.bool_]]]:
    """The sentences of each right clause in which only some are right."""
    firsts = trial.document.terms.firsts
    spans = (np.arange(*firsts[clause : clause + 2]) for clause in np.flatnonzero(trial.right_clauses))
    lists = ((trial.signals.sentences[span], np.isin(span, trial.example.sentences)) for span in spans)
    return [(signals, is_right) for signals, is_right in lists if not is_right.all()]


def _fit_ranker(lists: Sequence[tuple[Floats, NDArray[np.bool_]]], hidden: Sequence[int], seed: int) -> DenseNetwork:
    """Each list has a row of signals per candidate, of which the first tells roughly how good it is."""
    keras = seeded_keras(seed)
    import tensorflow as tf

    every = np.vstack([signals for signals, _ in lists])
    mean, scale = every.mean(axis=0), 1 / (every.std(axis=0) + 1e-4)
    features = np.zeros((len(lists), _RIVALS, len(mean)), dtype=np.float32)
    answers, padding = np.zeros_like(features[..., 0]), np.full_like(features[..., 0], IMPOSSIBLE)
    for row, (signals, is_right) in enumerate(lists):
        kept = np.argsort(-signals[:, 0])[:_RIVALS]
        features[row, : len(kept)] = (signals[kept] - mean) * scale
        answers[row, : len(kept)], padding[row, : len(kept)] = is_right[kept], 0

    layers = [one for units in hidden for one in (keras.layers.Dense(units, "relu"), keras.layers.Dropout(0.1))]
    scorer = keras.Sequential([*layers, keras.layers.Dense(1)])
    inputs = keras.Input(features.shape[1:]), keras.Input(padding.shape[1:])
    model = keras.Model(inputs, scorer(inputs[0])[..., 0] + inputs[1])
    optimizer = keras.optimizers.AdamW(keras.optimizers.schedules.CosineDecay(0.01, _STEPS), 0.2)
    model.compile(optimizer, listwise_loss, steps_per_execution=50)
    rows = tf.data.Dataset.from_tensor_slices(((features, padding), answers))
    model.fit(rows.shuffle(len(lists), seed).repeat().batch(_BATCH).take(_STEPS), shuffle=False, verbose=0)

    (kernel, bias), *later = exported(scorer).layers
    kernel = kernel * scale[:, None]
    return DenseNetwork([(kernel, bias - mean @ kernel), *later])
