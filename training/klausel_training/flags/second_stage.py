"""Fits the logistic regression over candidates that the first stage scored out of fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from klausel.classify.flags.candidates import BY_DEFINITION, Candidate
from klausel.classify.flags.definitions import learned_kinds
from klausel.classify.flags.model import SecondStage
from klausel_training.flags.examples import WRITTEN, Example

_WRITTEN_WEIGHT = 0.2


@dataclass(frozen=True)
class HeldOut:
    """An example, as a first stage that never saw it sees it."""

    example: Example
    candidates: list[Candidate]


def fit_second_stage(held_out: Sequence[HeldOut]) -> SecondStage:
    signals, truth, weights = [], [], []
    for each in held_out:
        example, beside_flag = each.example, each.example.in_flagged_clause
        for candidate in each.candidates:
            place = candidate.sentence, learned_kinds().index(candidate.kind)
            if example.terms.owners[candidate.sentence] in example.business_clauses:
                continue
            if example.flagged[place] or not (beside_flag[place] or candidate.signals[BY_DEFINITION]):
                # Most written sentences are harsh. That must not make real ones seem so.
                signals.append(candidate.signals | {WRITTEN: example.split == WRITTEN})
                truth.append(example.flagged[place])
                weights.append(_WRITTEN_WEIGHT if example.split == WRITTEN else 1)
    vectoriser = DictVectorizer()
    features = vectoriser.fit_transform(signals)
    scales = np.array([_freedom(name) for name in vectoriser.feature_names_])
    regression = LogisticRegression(solver="newton-cg").fit(features @ sparse.diags_array(scales), truth, weights)
    named = zip(vectoriser.feature_names_, (regression.coef_[0] * scales).tolist(), strict=True)
    return SecondStage({name: weight for name, weight in named if name != WRITTEN}, float(regression.intercept_[0]))


def _freedom(signal: str) -> float:
    """A scale that loosens the penalty: what all kinds share is free, and one kind in one language is held close."""
    if ":" in signal:
        return 0.4
    if signal in learned_kinds():
        return 1.5
    return 0.7 if signal.partition(" ")[0] in learned_kinds() else 3
