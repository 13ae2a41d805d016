"""The official split of AGB-DE (Braun & Matthes 2024) for finding the clauses that experts held potentially void."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from klausel.classify.flags import FlagModel
from klausel.lang import Language
from klausel.report import Clause
from klausel.rules.audience import mark_business_only
from klausel.rules.facts import key_facts
from klausel.segment.sentences import split_sentences
from klausel_training.corpora import LABELS, agb_de_clause, agb_de_rows
from klausel_training.metrics import Marks


@dataclass(frozen=True)
class Side:
    """One side of the split, with the flags that a shopper would see."""

    clauses: list[Clause]
    void: Marks
    contracts: list[str]


def flagged(clauses: Sequence[Clause], language: Language, model: FlagModel) -> tuple[Clause, ...]:
    """Runs the stages that flags depend on over the clauses of one document."""
    marked = mark_business_only(split_sentences(clauses, language), language)
    return model.flag(marked, language, key_facts(marked, language))


def official_sides(corpora: Path, model: FlagModel) -> dict[str, Side]:
    """The sides "train" and "test". The split cuts through contracts; each is flagged whole, as on a page."""
    rows = agb_de_rows(corpora / "agb-de" / "corpus" / "agb-de-anonym.csv")
    clauses = dict(_flagged_rows(rows, model))
    split = json.loads((LABELS / "agb-de-official-splits.json").read_text(encoding="utf-8"))["agb-de"]
    return {
        side: Side(
            [clauses[row] for row in ids],
            np.array([float(rows[row]["void"]) == 1 for row in ids]),
            [rows[row]["contract"] for row in ids],
        )
        for side, ids in split.items()
    }


def _flagged_rows(rows: dict[int, dict[str, str]], model: FlagModel) -> Iterator[tuple[int, Clause]]:
    for _, contract in groupby(rows, lambda row: rows[row]["contract"]):
        ids = list(contract)
        yield from zip(ids, flagged([agb_de_clause(rows[row]) for row in ids], "de", model), strict=True)
