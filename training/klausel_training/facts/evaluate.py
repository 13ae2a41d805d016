"""Precision and recall of each key fact, with predicted topics, on the labelled documents and on saved pages."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from klausel.analysis import Models, analyze
from klausel.formats import read_bytes
from klausel.report import Fact
from klausel.rules.facts import key_facts
from klausel.rules.facts.catalogue import describe_facts
from klausel.rules.scopes import Scopes
from klausel.segment.sentences import split_sentences
from klausel.segment.terms import Terms
from klausel_training.corpora import documents


@dataclass(frozen=True)
class Reading:
    source: str  # "documents" or "pages"
    language: str
    found: tuple[Fact, ...]
    labelled: dict[str, Any]


def evaluate(corpora: Path, models: Path, split: str) -> dict[str, dict[str, float]]:
    """One row per fact, language and source. Each payment method counts as one value.

    Pages have no split. They are scored with the test split, if `pages/terms` stands beside `corpora`.
    """
    loaded = Models.load(models)
    readings = list(_documents(corpora, loaded, split))
    if split == "test":
        readings += _pages(corpora.parent / "pages" / "terms", loaded)
    return score(readings)


def score(readings: list[Reading]) -> dict[str, dict[str, float]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter, {str(fact["id"]): Counter() for fact in describe_facts()})
    for reading in readings:
        found, labelled = _values({fact.id: fact.value for fact in reading.found}), _values(reading.labelled)
        for outcome, values in (("found", found), ("labelled", labelled), ("right", found & labelled)):
            for fact, _ in values:
                for row in (fact, "all", reading.language, reading.source):
                    counts[row][outcome] += 1
    return {row: _figures(count) for row, count in counts.items() if count}


def _figures(count: Counter[str]) -> dict[str, float]:
    shares = {"precision": "found", "recall": "labelled"}
    figures = {name: count["right"] / count[whole] for name, whole in shares.items() if count[whole]}
    return figures | {whole: count[whole] for whole in shares.values()}


def _values(facts: dict[str, Any]) -> set[tuple[str, Any]]:
    return {
        (fact, one) for fact, value in facts.items() for one in (value if isinstance(value, list | tuple) else [value])
    }


def _documents(corpora: Path, models: Models, split: str) -> Iterator[Reading]:
    for document in documents(corpora):
        if document.split == split and "facts" in document.labels:
            language = document.language
            clauses = models.topics.label(split_sentences(document.clauses, language), language)
            clauses = models.audience.label(Scopes(Terms(clauses, language)))
            labelled = {fact: label["value"] for fact, label in document.labels["facts"].items()}
            yield Reading("documents", language, key_facts(clauses, language), labelled)


def _pages(folder: Path, models: Models) -> Iterator[Reading]:
    for labels in sorted(folder.glob("*.json")):
        report = analyze(read_bytes(labels.with_suffix(".html").read_bytes(), "text/html"), models)
        language = labels.name.partition("-")[0]
        yield Reading("pages", language, report.facts, json.loads(labels.read_text(encoding="utf-8"))["facts"])
