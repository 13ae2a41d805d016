"""The topic study's tables. The thesis's figures stand in brackets."""

import csv
from collections.abc import Mapping
from pathlib import Path

from sklearn.metrics import precision_recall_fscore_support

from klausel_training.metrics import f1_by_label
from klausel_training.studies.page import beside, table
from klausel_training.studies.topics import published
from klausel_training.studies.topics.results import Result
from klausel_training.studies.topics.runs import Classifier

Results = Mapping[str, Result]
"""By the name of the model."""


def _f1(result: Result, theirs: float | None = None) -> str:
    return beside("{:.3f} [{:.3f}, {:.3f}]".format(result.f1, *result.interval), theirs)


def scores(results: Results, figures: published.Figures) -> str:
    rows = []
    for name, result in results.items():
        f1, *others = figures.get(name, (None,) * 4)
        ours = (result.accuracy, result.precision, result.recall)
        rows.append([name, _f1(result, f1), *map(beside, ours, others), result.macro_f1, result.new_wording_f1])
    return table(["Classifier", "Micro-F1", "Accuracy", "Precision", "Recall", "Macro-F1", "New wording"], rows)


def ranking(results: Results) -> str:
    best_first = sorted(results.items(), key=lambda item: item[1].f1, reverse=True)
    return table(["Level 2", "Micro-F1"], ([name, _f1(result)] for name, result in best_first))


def costs(results: Results) -> str:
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
    return table(["Classifier", "Validation F1", "Threshold", "Chosen", "Fit, s", "Page, ms", "Size, MB"], rows)


def ablations(small_without_headings: Results, small: Results, whole: Results) -> str:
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
    return table(header, rows)


def _lead(result: Result, rival: Result) -> str:
    return "{:+.3f} [{:+.3f}, {:+.3f}]".format(*result.lead_over(rival))


def contest(by_language: Mapping[str, tuple[str, Result, Result]]) -> str:
    rows = (
        [language, name, _f1(rival), _f1(shipped), _lead(shipped, rival), f"{_error_removed(shipped, rival):.0%}"]
        for language, (name, rival, shipped) in by_language.items()
    )
    return table(["Level 2", "Rival", "Its micro-F1", "Shipped model", "Difference, paired", "Error removed"], rows)


def _error_removed(result: Result, rival: Result) -> float:
    return (result.f1 - rival.f1) / (1 - rival.f1) if rival.f1 < 1 else 0.0


def by_label(results: Results) -> str:
    svc = results[Classifier.SVC]
    columns = {name: f1_by_label(result.truth, result.run.predicted) for name, result in results.items()}
    rows = (
        [
            f"`{label}`",
            count,
            *(
                beside(f1[index], published.SVC_BY_LABEL.get(label) if name == Classifier.SVC else None, digits=2)
                for name, f1 in columns.items()
            ),
        ]
        for index, (label, count) in enumerate(zip(svc.corpus.labels(2), svc.truth.sum(axis=0), strict=True))
        if count
    )
    return table(["Label", "Clauses", *results], rows)


def write_by_label(path: Path, results: Results) -> None:
    """Precision and recall too, for which the page has no room."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["classifier", "label", "precision", "recall", "f1", "clauses"])
        for name, result in results.items():
            measures = precision_recall_fscore_support(result.truth, result.run.predicted, zero_division=0)
            for label, *shares, count in zip(result.corpus.labels(result.level), *measures, strict=True):
                writer.writerow([name, label, *(f"{share:.3f}" for share in shares), count])
