"""Scores every sentence of a report for a question."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from klausel.inference.sparse import Floats
from klausel.inference.tokens import Tokens
from klausel.lang.folding import respelt
from klausel.segment.terms import Terms


class Ranking(NamedTuple):
    clauses: Floats  # a score for each
    sentences: Floats
    chance: float  # that the terms answer at all


class QuestionModel:
    @classmethod
    def load(cls, folder: Path) -> "QuestionModel":
        return cls()

    def rank(self, terms: Terms, question: str) -> Ranking:
        """By the share of the question's character n-grams that a text has, the rare ones counting most."""
        tokens, grams, count = Tokens([respelt(question)]), terms.characters.tally, len(terms.sentences)
        asked = (tokens.characters(4) + tokens.characters(5)).tally.hashes
        idf = np.log1p(len(terms.texts) / np.bincount(grams.which))
        weights = (idf * np.isin(grams.hashes, asked))[grams.which]
        lengths = np.bincount(grams.rows, minlength=len(terms.texts))
        shares = np.bincount(grams.rows, weights, len(terms.texts)) / (1 + len(asked)) / (1 + lengths / 500)
        clauses = np.zeros(len(terms.clauses))
        np.maximum.at(clauses, terms.owners, shares[:count])
        clauses += shares[count:] / 2
        return Ranking(clauses.astype(np.float32), shares[:count].astype(np.float32), float(clauses.max()))
