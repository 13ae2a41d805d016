"""The topic study's tables. The thesis's figures stand in brackets."""

from collections.abc import Mapping

from sklearn.metrics import precision_recall_fscore_support

from klausel_training.studies.page import Table, beside
from klausel_training.studies.topics import published
from klausel_training.studies.topics.results import Result
from klausel_training.studies.topics.runs import Classifier

SHIPPED_MODEL = "Shipped model"

Results = Mapping[str, Result]
"""By the name of the model."""


def _f1(result: Result, theirs: float | None = None) -> str:
    return beside("{:.3f} [{:.3f}, {:.3f}]".format(result.f1, *result.interval), theirs)


def scores(results: Results, figures: published.Figures) -> Table:
    rows = []
    for name, result in results.items():
        f1, *others = figures.get(name, (None,) * 4)
        ours = (result.accuracy, result.precision, result.recall)
        rows.append([name, _f1(result, f1), *map(beside, ours, others), result.macro_f1, result.new_wording_f1])
    return Table(["Classifier", "Micro-F1", "Accuracy", "Precision", "Recall", "Macro-F1", "New wording"], rows)


def ranking(results: Results) -> Table:
    best_first = sorted(results.items(), key=lambda item: item[1].f1, reverse=True)
    return Table(["Level 2", "Micro-F1"], ([name, _f1(result)] for name, result in best_first))


def costs(results: Results) -> Table:
    rows = (
        [
            name,
            run.validation_f1,
            run.threshold and f"{run.threshold:.2f}",
            run.chosen or None,
            run.fit_seconds and f"{run.fit_seconds:.0f}",
            f"{1000 * run.page_seconds:.1f}",
            f"{run.size / 1e6:.1f}",
        ]
        for name, run in ((name, result.run) for name, result in results.items())
    )
    return Table(["Classifier", "Validation F1", "Threshold", "Chosen", "Fit, s", "Page, ms", "Size, MB"], rows)


def ablations(small_without_headings: Results, small: Results, whole: Results) -> Table:
    columns = (
        (small_without_headings, published.SMALL_WITHOUT_PARAGRAPH),
        (small, published.SMALL),
        (whole, published.LEVEL_1),
    )
    rows = (
        [
            name,
            *(beside(results[name].f1, figures[name][0]) for results, figures in columns),
            _lead(small[name], small_without_headings[name]),
            _lead(whole[name], small[name]),
        ]
        for name in small
    )
    header = ["Micro-F1", "60%, no heading", "60%", "All", "Gain from the heading", "Gain from more data"]
    return Table(header, rows)


def _lead(result: Result, rival: Result) -> str:
    return "{:+.3f} [{:+.3f}, {:+.3f}]".format(*result.lead_over(rival))


def contest(by_language: Mapping[str, tuple[str, Result, Result]]) -> Table:
    rows = (
        [language, name, _f1(result), result.new_wording_f1]
        for language, (best, rival, shipped) in by_language.items()
        for name, result in ((best, rival), (SHIPPED_MODEL, shipped))
    )
    return Table(["Level 2", "Model", "Micro-F1", "New wording"], rows)


def by_label(results: Results) -> Table:
    rows = []
    for name, result in results.items():
        theirs = published.SVC_BY_LABEL if name == Classifier.SVC else {}
        measures = precision_recall_fscore_support(result.truth, result.run.predicted, zero_division=0)
        for label, *shares, count in zip(result.corpus.labels(result.level), *measures, strict=True):
            rows.append([name, label, *shares, count, theirs.get(label)])
    return Table(["classifier", "label", "precision", "recall", "f1", "clauses", "f1 in the thesis"], rows)
