"""What the sieve and the judge are taught: a target and a weight for each row and column."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.candidates import OUTCOMES, SIEVE_COLUMN_OF, SIEVE_COLUMNS, Candidate, possible
from klausel.classify.facts.claims import Claim
from klausel.inference.sparse import Floats
from klausel_training.facts.samples import Sample

Lesson = tuple[NDArray[np.bool_], Floats]

WRITTEN = 0.6  # the weight of a written example, beside a real one
REPEAT = 0.15  # of a row that may only repeat a fact, which is labelled once per document
STATED = 3.0  # of a row that states a fact, since so few do


def sieve_lesson(sample: Sample) -> Lesson:
    targets = np.zeros((len(sample.passages), SIEVE_COLUMNS), bool)
    for sentence, column, _ in sample.stated:
        targets[sentence, SIEVE_COLUMN_OF[column]] = True
    doubt = np.where(targets.any(axis=0), REPEAT * 2, 1) if sample.source else WRITTEN
    weights = np.where(targets, STATED * (1 if sample.source else WRITTEN), doubt) * sample.binding[:, None]
    return targets, weights.astype(np.float32)


def judge_lesson(sample: Sample, found: Sequence[Candidate]) -> Lesson:
    """The last column is whether what a candidate states is limited."""
    targets = np.zeros((len(found), len(OUTCOMES) + 1), bool)
    weights = np.zeros(targets.shape, np.float32)
    allowed = possible(found)
    for row, candidate in enumerate(found):
        values = {column: candidate.value(OUTCOMES[column]) for column in np.flatnonzero(allowed[row]).tolist()}
        stated = {
            c: sample.stated[key] for c, v in values.items() if (key := (candidate.sentence, c, v)) in sample.stated
        }
        for column, value in values.items():
            may_repeat = sample.source and not stated and (OUTCOMES[column].fact.id, value) in sample.values
            if column in stated and sample.source and _is_shared_cost(sample, column):
                continue  # "depends" does not tell which side this sentence speaks of
            if column in stated:
                targets[row, column], weights[row, column] = True, 2
            elif not sample.is_abroad(candidate, OUTCOMES[column]):
                weights[row, column] = REPEAT if may_repeat else 1
        if telling := [limited for column, limited in stated.items() if not OUTCOMES[column].fact.quoted]:
            targets[row, -1], weights[row, -1] = any(telling), 1 + any(telling)
    return targets, weights * np.float32(1 if sample.source else WRITTEN)


def revised(lesson: Lesson, held_out: Floats, is_real: NDArray[np.bool_]) -> Lesson:
    """After a first fit: a repeat that scores well is an example too, and a fact may have gone unlabelled."""
    targets, weights = lesson
    is_repeat = is_real[:, None] & (weights == np.float32(REPEAT))
    promoted = is_repeat & (held_out > -0.1)
    doubted = is_real[:, None] & ~targets & (held_out > np.where(is_repeat, -0.5, 0.3))
    doubted[:, -1] = False
    return targets | promoted, np.where(promoted, 1, weights * ~doubted).astype(np.float32)


def _is_shared_cost(sample: Sample, column: int) -> bool:
    return (
        OUTCOMES[column].fact.id == "return_costs"
        and {("return_costs", "customer"), ("return_costs", "seller")} <= sample.values.keys()
    )


def verdict(sample: Sample, claim: Claim) -> int:
    """0 if it is wrong, 1 if it holds plainly, 2 if it is limited."""
    limited = sample.values.get((claim.fact, claim.value))
    if claim.fact == "return_costs" and any(is_so for (name, _), is_so in sample.values.items() if name == claim.fact):
        limited = True  # once it depends, each side pays in some case
    return 0 if limited is None else 1 + limited
