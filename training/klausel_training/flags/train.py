"""Trains the model of flags, and chooses its thresholds out of fold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from klausel.classify.flags.candidates import Candidate, candidates
from klausel.classify.flags.definitions import learned_kinds
from klausel.classify.flags.first_stage import FirstStage
from klausel.classify.flags.model import FlagModel, shown
from klausel.lang import LANGUAGES
from klausel.rules.scopes import Scopes
from klausel_training.flags.examples import FOLDS, WRITTEN, Example, examples
from klausel_training.flags.first_stage import Sentences
from klausel_training.flags.measures import Tally, figures, tally
from klausel_training.flags.second_stage import HeldOut, fit_second_stage
from klausel_training.tables import print_figures

_PRECISION = 0.87  # against one opinion; a second one confirms some of the rest

Rated = tuple[Example, list[tuple[float, Candidate]]]


def train(corpora: Path, out: Path) -> None:
    first_stages, held_out = {}, []
    for language in LANGUAGES:
        first_stages[language], own = fit_first_stage(examples(corpora, language))
        held_out += own
    rated = rated_out_of_fold(held_out)
    thresholds, rows = {}, {}
    for language in LANGUAGES:
        own_rated = [each for each in rated if each[0].terms.language == language and each[0].split != WRITTEN]
        thresholds[language] = _threshold(own_rated)
        rows[language] = figures(tallied(own_rated, thresholds[language])) | {"threshold": thresholds[language]}
    FlagModel(first_stages, fit_second_stage(held_out), thresholds).save(out)
    print_figures("flags, out of fold", rows)


def fit_first_stage(examples: Sequence[Example]) -> tuple[FirstStage, list[HeldOut]]:
    sentences = Sentences(examples)
    stages = [sentences.fit(sentences.folds != fold) for fold in range(FOLDS)]
    held_out = [
        HeldOut(each, list(candidates(Scopes(each.terms), stages[each.fold].margins(each.terms)))) for each in examples
    ]
    return sentences.fit(sentences.folds >= 0), held_out


def rated_out_of_fold(held_out: Sequence[HeldOut]) -> list[Rated]:
    stages = [fit_second_stage([each for each in held_out if each.example.fold != fold]) for fold in range(FOLDS)]
    return [
        (each.example, [(stages[each.example.fold].chance(candidate), candidate) for candidate in each.candidates])
        for each in held_out
    ]


def tallied(rated: Iterable[Rated], threshold: float) -> Tally:
    counts: Tally = Counter()
    for example, chances in rated:
        owners, found = example.terms.owners, defaultdict(list)
        for _, candidate in shown(chances, example.terms, threshold):
            found[candidate.kind].append({int(owners[candidate.sentence])})
        labelled = {kind: owners[own].tolist() for kind, own in zip(learned_kinds(), example.flagged.T, strict=True)}
        counts.update(tally(found, [labelled]))
    return counts


def _threshold(rated: Sequence[Rated]) -> float:
    """The lowest that is precise enough."""
    tried = (np.arange(20, 91, 2) / 100).tolist()
    return next((each for each in tried if figures(tallied(rated, each))["precision"] >= _PRECISION), tried[-1])
