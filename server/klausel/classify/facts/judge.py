"""Scores what each candidate states: a linear model, and a network's second opinion on all that it finds likely."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from klausel.classify.facts.candidates import Candidate, possible
from klausel.classify.facts.excerpts import excerpts
from klausel.classify.facts.features import candidate_views
from klausel.classify.facts.lexicon import Lexicon
from klausel.classify.facts.linear import LinearModel
from klausel.classify.facts.network import SequenceNetwork, sequences
from klausel.inference.sparse import Floats, Indices
from klausel.lang import Language
from klausel.rules.facts.passages import Passage

UNLIKELY = -0.7  # a score below which a candidate is given no more thought


@dataclass(frozen=True, slots=True)
class Judge:
    lexicon: Lexicon
    linear: LinearModel
    network: SequenceNetwork

    def __call__(self, found: Sequence[Candidate], text: Sequence[Passage], language: Language) -> Floats:
        """A column for each outcome, and a last one for being limited. About 1 is yes, and about -1 no."""
        parts = excerpts(found, text, self.lexicon, language)
        scores = self.linear(candidate_views(parts))
        if len(rows := likely(found, scores)):
            scores[rows] = blended(scores[rows], self.network(sequences(parts).only(rows), self.lexicon))
        return scores


def likely(found: Sequence[Candidate], scores: Floats) -> Indices:
    return np.flatnonzero((possible(found) & (scores[:, :-1] > UNLIKELY)).any(axis=1))


def blended(margins: Floats, logits: Floats) -> Floats:
    return 0.65 * margins + 0.35 * logits / 4
