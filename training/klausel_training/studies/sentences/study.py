"""Runs the sentence study and fills its page."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from klausel_training.studies.page import OURS, OWN, THEIRS, Page, Table, beside
from klausel_training.studies.progress import run_each
from klausel_training.studies.sentences import published
from klausel_training.studies.sentences.data import TYPES
from klausel_training.studies.sentences.lab import OWN_MODEL, Lab, Set, Trial
from klausel_training.studies.sentences.pipelines import Setup
from klausel_training.studies.sentences.protocol import Outcome
from klausel_training.studies.tagging import describe_tagger

Outcomes = Mapping[Trial, Outcome]

TELLING_FEATURES = 6

_TAXONOMIES = (Set.BGB_3, Set.BGB_6, Set.BGB)
_SETUPS = tuple(published.CLASSIFIERS | published.PIPELINES)
_PORTABLE: tuple[Setup | str, ...] = (*published.PORTABILITY, OWN_MODEL)
_TO_RENTAL = {
    "BGB": (Set.BGB, None),
    "BGB to 169 rental": (Set.BGB, Set.RENTAL_SMALL),
    "BGB to 312 rental": (Set.BGB, Set.RENTAL),
    "Trained on 312 rental": (Set.RENTAL, None),
}
_TO_SHOPS = {
    f"{train[0].upper()}{train[1:]} to shop": (train, Set.SHOP_TEST)
    for train in (Set.BGB, Set.RENTAL, Set.BOTH, Set.SHOP_TRAIN)
}


def _plan() -> Iterator[Trial]:
    yield from (Trial(setup, taxonomy) for setup in published.TAXONOMIES for taxonomy in _TAXONOMIES)
    yield from (Trial(setup, sentences) for setup in _SETUPS for sentences in (Set.BGB, Set.RENTAL))
    yield from (Trial(model, *sets) for model in _PORTABLE for sets in (_TO_RENTAL | _TO_SHOPS).values())


def run_study(lab: Lab, page: Page) -> None:
    outcomes = run_each("Sentence types", (trial for trial in _plan() if lab.can_run(trial.model)), lab.outcome)
    examined = published.EXAMINED if lab.can_run(published.EXAMINED) else Setup("SVM", "Lemma + CV")
    sizes = ", ".join(f"{name} ({len(sentences):,})" for name, sentences in lab.sets.items())
    page.blocks["data"] = f"Sets, with their sentences: {sizes}. Random splits: {lab.splits}. {describe_tagger('de')}"
    page.blocks["summary"] = str(_summary(outcomes))
    page.attach("classifiers", _comparison(outcomes, published.CLASSIFIERS))
    page.attach("pipelines", _comparison(outcomes, published.PIPELINES))
    page.attach("taxonomies", _taxonomies(outcomes))
    page.attach("rental", _portability(outcomes, _TO_RENTAL, published.PORTABILITY))
    page.attach("shops", _portability(outcomes, _TO_SHOPS, {}))
    page.attach("types", _by_type(outcomes, examined))
    page.attach("features", _telling_features(lab, examined))
    _plot_setups(page, outcomes)
    _plot_portability(page, outcomes)


def _f1(outcome: Outcome | None, theirs: float | None = None) -> str:
    """The mean, with its standard deviation over splits, and the paper's figure in brackets."""
    if outcome is None:
        ours = "needs the tagger"
    else:
        ours = f"{outcome.f1:.3f}" + (f" ± {outcome.scores[:, 2].std():.3f}" if len(outcome.tests) > 1 else "")
    return beside(ours, theirs)


def _summary(outcomes: Outcomes) -> Table:
    def best_rerun(train: Set, test: Set | None) -> Outcome:
        rivals = (outcomes.get(Trial(setup, train, test)) for setup in _SETUPS)
        return max(filter(None, rivals), key=lambda outcome: outcome.f1)

    return Table(
        ["Weighted F1", *_TO_RENTAL],
        [
            ["The paper's best, as published", *published.BEST],
            ["The best of its setups, rerun", *(_f1(best_rerun(*sets)) for sets in _TO_RENTAL.values())],
            [OWN_MODEL, *(_f1(outcomes[Trial(OWN_MODEL, *sets)]) for sets in _TO_RENTAL.values())],
        ],
    )


def _taxonomies(outcomes: Outcomes) -> Table:
    rows = (
        [setup, *(_f1(outcomes[Trial(setup, sets)], f1) for sets, f1 in zip(_TAXONOMIES, figures, strict=True))]
        for setup, figures in published.TAXONOMIES.items()
    )
    return Table(["Setup", "3 types", "6 types", "9 types"], rows)


def _comparison(outcomes: Outcomes, figures: Mapping[Setup, float]) -> Table:
    rows = []
    for setup, theirs in figures.items():
        statutes, rental = (outcomes.get(Trial(setup, sentences)) for sentences in (Set.BGB, Set.RENTAL))
        precision, recall, _ = statutes.scores.mean(axis=0) if statutes else (None,) * 3
        rows.append([setup, precision, recall, _f1(statutes, theirs), _f1(rental)])
    return Table(["Setup", "BGB: precision", "Recall", "F1", "Trained on 312 rental: F1"], rows)


def _portability(
    outcomes: Outcomes, columns: Mapping[str, tuple[Set, Set | None]], figures: Mapping[Any, tuple[float, ...]]
) -> Table:
    rows = []
    for model in _PORTABLE:
        theirs = figures.get(model, (None,) * len(columns))
        ours = (outcomes.get(Trial(model, *sets)) for sets in columns.values())
        rows.append([model, *map(_f1, ours, theirs)])
    return Table(["Model", *columns], rows)


def _by_type(outcomes: Outcomes, setup: Setup) -> Table:
    columns = []
    for position, test in enumerate((None, Set.RENTAL_SMALL, Set.SHOP_TEST)):
        truth, predicted = map(np.concatenate, zip(*outcomes[Trial(setup, Set.BGB, test)].tests, strict=True))
        scores = precision_recall_fscore_support(truth, predicted, labels=TYPES, zero_division=0)
        theirs = [(*published.BY_TYPE[kind], None)[position] for kind in TYPES]
        columns.append(list(map(_type_cell, *scores, theirs)))
    header = [f"{setup}: precision / recall / F1, count", "BGB, splits pooled", "BGB to 169 rental", "BGB to shop"]
    return Table(header, zip(TYPES, *columns, strict=True))


def _type_cell(precision: float, recall: float, f1: float, count: int, theirs: float | None) -> str:
    if not count:
        return "–"
    return f"{precision:.2f} / {recall:.2f} / {beside(f1, theirs, digits=2)}, {count:.0f}"


def _telling_features(lab: Lab, setup: Setup) -> Table:
    model: Any = lab.factory(setup)()
    model.fit(list(lab.sets[Set.BGB].texts), list(lab.sets[Set.BGB].types))
    names = model[-2].get_feature_names_out()
    rows = (
        [kind, ", ".join(names[np.argsort(-weights)[:TELLING_FEATURES]])]
        for kind, weights in zip(model.classes_, model[-1].coef_, strict=True)
    )
    return Table(["Type", f"{setup} on the BGB: highest weights"], rows)


def _plot_setups(page: Page, outcomes: Outcomes) -> None:
    theirs = published.CLASSIFIERS | published.PIPELINES
    ours = {setup: outcome for setup in _SETUPS if (outcome := outcomes.get(Trial(setup, Set.BGB)))}
    order = sorted(ours, key=lambda setup: ours[setup].f1)
    own = outcomes[Trial(OWN_MODEL, Set.BGB)]
    with page.figure("setups", "Weighted F1 of every setup on the BGB, rerun and as published", 5.2) as figure:
        axes = figure.subplots()
        for label, colour, shown in (
            ("rerun", OURS, {str(key): ours[key] for key in order}),
            (None, OWN, {OWN_MODEL: own}),
        ):
            means, spreads = zip(*((outcome.f1, outcome.scores[:, 2].std()) for outcome in shown.values()), strict=True)
            axes.errorbar(means, list(shown), xerr=spreads, fmt="o", color=colour, label=label, ms=4, lw=1)
        axes.plot([theirs[setup] for setup in order], list(map(str, order)), "x", color=THEIRS, label="as published")
        axes.set(xlabel="Weighted F1 on the BGB, ± standard deviation over splits", ymargin=0.02)
        axes.grid(alpha=0.2)
        figure.legend(loc="outside upper right", ncols=2)


def _plot_portability(page: Page, outcomes: Outcomes) -> None:
    columns = _TO_RENTAL | _TO_SHOPS
    with page.figure("portability", "Weighted F1 within and across kinds of text", 2.6) as figure:
        axes = figure.subplots()
        for name, sets in reversed(columns.items()):
            rivals = [outcome.f1 for setup in published.PORTABILITY if (outcome := outcomes.get(Trial(setup, *sets)))]
            (dots,) = axes.plot(rivals, [name] * len(rivals), "o", color=OURS, alpha=0.5, ms=4)
            (diamond,) = axes.plot(outcomes[Trial(OWN_MODEL, *sets)].f1, name, "D", color=OWN, ms=5)
        axes.set(xlabel="Weighted F1")
        axes.grid(alpha=0.2)
        names = ["the paper's best setups, rerun", "our own model"]
        figure.legend([dots, diamond], names, loc="outside upper right", ncols=2)
