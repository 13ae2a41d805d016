"""Scores the flags: against the experts of UNFAIR-ToS and AGB-DE, and by how quiet they are on ordinary shops."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from klausel.classify.flags import FlagModel
from klausel.classify.flags.classifier import TAGS
from klausel.classify.flags.rules import find_hits, read_rules
from klausel.classify.flags.terms import Terms
from klausel.lang import LANGUAGES
from klausel_training import metrics
from klausel_training.corpora import documents
from klausel_training.flags.agb_de import flagged, official_sides
from klausel_training.flags.train import fit
from klausel_training.flags.unfair_tos import FOLDS, Tagged, tagged_sentences
from klausel_training.flags.void_detector import detect_void, has_flag
from klausel_training.metrics import Marks

Rows = Iterator[tuple[str, dict[str, float]]]


def evaluate(corpora: Path, models: Path, split: str) -> dict[str, dict[str, float]]:
    """The five folds train their own classifiers, so they depend on neither `models` nor `split`."""
    model = FlagModel.load(models)
    rows = {name: row for language in LANGUAGES for name, row in five_folds(tagged_sentences(corpora, language))}
    return rows | dict(void_clauses(corpora, model, split)) | dict(ordinary_shops(corpora, model, split))


def five_folds(corpus: Tagged) -> Rows:
    """Each fold is scored by a classifier whose vocabulary, settings and thresholds come from the other four."""
    language = corpus.language
    rules = [rule for rule in read_rules(language) if rule.learned]
    found = np.zeros(len(corpus.texts), dtype=bool)
    sure, shown = np.zeros_like(corpus.tags), np.zeros_like(corpus.tags)
    for fold in FOLDS:
        classifier = fit(corpus.where(corpus.folds != fold))
        for document in np.unique(corpus.documents[corpus.folds == fold]):
            own = np.flatnonzero(corpus.documents == document)
            terms = Terms.of_sentences([corpus.texts[row] for row in own], language)
            scores = classifier.scores(terms)
            found[own], sure[own] = scores.max(axis=1) >= 0, scores >= classifier.sure_from
            for rule, sentence in find_hits(rules, terms, classifier):
                shown[own[sentence], TAGS.index(str(rule.learned))] = True

    yield f"UNFAIR-ToS {language}", _with_interval(corpus.unfair, found, corpus.documents.tolist())
    for fold in FOLDS:
        in_fold = corpus.folds == fold
        yield f"UNFAIR-ToS {language}, fold {fold}", _figures(corpus.unfair[in_fold], found[in_fold])
    for rule in rules:
        tag = TAGS.index(str(rule.learned))
        yield f"{language} {rule.kind}, sure", _figures(corpus.tags[:, tag], sure[:, tag])
        yield f"{language} {rule.kind}, shown", _figures(corpus.tags[:, tag], shown[:, tag])


def void_clauses(corpora: Path, model: FlagModel, split: str) -> Rows:
    """The official split has no validation side: any split but "test" scores the flags on its training side."""
    sides = official_sides(corpora, model)
    name = "test" if split == "test" else "train"
    side = sides[name]
    yield f"AGB-DE {name}, the shopper's flags", _with_interval(side.void, has_flag(side.clauses), side.contracts)
    if name == "test":
        found = detect_void(sides["train"], side.clauses)
        yield "AGB-DE test, broad detector", _with_interval(side.void, found, side.contracts)


def ordinary_shops(corpora: Path, model: FlagModel, split: str) -> Rows:
    """How many kinds a shopper is shown. These documents have no labels for flags, so this is no accuracy."""
    shops = [shop for shop in documents(corpora) if shop.split == split and shop.source != "unfair-tos"]
    for language in LANGUAGES:
        reports = [flagged(shop.clauses, language, model) for shop in shops if shop.language == language]
        kinds = np.array([len({flag.id for clause in clauses for flag in clause.flags}) for clauses in reports])
        yield (
            f"Shops {language}",
            {
                "documents": len(reports),
                "without a flag": float(np.mean(kinds == 0)),
                "kinds per document": float(kinds.mean()),
                "clauses flagged": float(has_flag([clause for clauses in reports for clause in clauses]).mean()),
            },
        )


def _figures(truth: Marks, found: Marks) -> dict[str, float]:
    return {
        "found": int(found.sum()),
        "precision": metrics.precision(truth, found),
        "recall": metrics.recall(truth, found),
        "F1": metrics.micro_f1(truth, found),
    }


def _with_interval(truth: Marks, found: Marks, owners: Sequence[str]) -> dict[str, float]:
    low, high = metrics.micro_f1_interval(truth[:, None], found[:, None], owners)
    return _figures(truth, found) | {"F1 from": low, "F1 to": high}
