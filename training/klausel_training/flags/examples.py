"""What the model of flags learns from: labelled terms, and model-written sentences. The test split is no part of it."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from klausel.classify.audience import AudienceModel
from klausel.classify.flags.definitions import learned_kinds
from klausel.inference.weights import SHIPPED
from klausel.lang import Language
from klausel.report import Clause, Sentence
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.findings.marks import MarkedTerms, marked_terms
from klausel_training.metrics import Marks, indicator

FOLDS = 4
WRITTEN = "written"


@dataclass(frozen=True)
class Example:
    terms: Terms
    split: str  # "train", "validation" or WRITTEN
    group: str  # the company
    flagged: Marks  # a row per sentence, a column per kind
    business_clauses: frozenset[int] = frozenset()  # by the labels; `terms` has only those that the analysis notices

    @property
    def fold(self) -> int:
        return crc32(self.group.encode()) % FOLDS

    @property
    def in_flagged_clause(self) -> Marks:
        """Labels name one sentence of a clause. Its neighbours are then neither right nor wrong."""
        by_clause = np.zeros((len(self.terms.clauses), self.flagged.shape[1]), dtype=bool)
        np.logical_or.at(by_clause, self.terms.owners, self.flagged)
        return by_clause[self.terms.owners]


def examples(corpora: Path, language: Language) -> list[Example]:
    audience = AudienceModel.load(SHIPPED)
    labelled = [
        _labelled(marked, audience)
        for marked in marked_terms(corpora)
        if marked.terms.language == language and marked.document.split != "test"
    ]
    return labelled + written_examples(language)


def written_examples(language: Language) -> list[Example]:
    lines = (line for path in sorted(LABELS.glob("written-flags*.jsonl")) for line in read_jsonl(path))
    return [_written(line) for line in lines if line["language"] == language]


def _written(line: dict[str, Any]) -> Example:
    """`text` is one sentence. What stands `before` and `after` it in its clause, if anything, is one more each."""
    parts = [part for part in ("before", "text", "after") if part in line]
    starts = accumulate((len(line[part]) + 1 for part in parts), initial=0)
    sentences = tuple(Sentence(start, end - 1) for start, end in pairwise(starts))
    clause = Clause(line["heading"], " ".join(line[part] for part in parts), sentences=sentences)
    flagged = indicator([line["flags"] if part == "text" else () for part in parts], learned_kinds())
    return Example(Terms([clause], line["language"]), WRITTEN, line["text"], flagged)


def _labelled(marked: MarkedTerms, audience: AudienceModel) -> Example:
    terms, document = Terms(audience.label(Scopes(marked.terms)), marked.terms.language), marked.document
    kinds = [[mark.id for mark in marked.flags if mark.sentence == n] for n in range(len(terms.sentences))]
    business_clauses = frozenset(range(len(terms.clauses))) if marked.for_businesses else marked.business_clauses
    return Example(terms, document.split, document.group, indicator(kinds, learned_kinds()), business_clauses)
