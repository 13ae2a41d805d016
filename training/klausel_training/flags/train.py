"""Trains the model of flags, and scores it out of fold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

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

Rated = tuple[Example, list[tuple[float, Candidate]]]


def train(corpora: Path, out: Path) -> None:
    first_stages, held_out = {}, []
    for language in LANGUAGES:
        first_stages[language], own = fit_first_stage(examples(corpora, language))
        held_out += own
    FlagModel(first_stages, fit_second_stage(held_out)).save(out)
    rated = [each for each in rated_out_of_fold(held_out) if each[0].split != WRITTEN]
    rows = {
        language: figures(tallied(each for each in rated if each[0].terms.language == language))
        for language in LANGUAGES
    }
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


def tallied(rated: Iterable[Rated]) -> Tally:
    counts: Tally = Counter()
    for example, chances in rated:
        owners, found = example.terms.owners, defaultdict(list)
        for _, candidate in shown(chances, example.terms):
            found[candidate.kind].append({int(owners[candidate.sentence])})
        labelled = {kind: owners[own].tolist() for kind, own in zip(learned_kinds(), example.flagged.T, strict=True)}
        counts.update(tally(found, [labelled]))
    return counts
