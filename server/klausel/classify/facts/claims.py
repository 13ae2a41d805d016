"""Gathers what the sentences say into one claim per fact and value, and describes each for the last model."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from klausel.classify.facts.candidates import OUTCOMES, SIEVE_COLUMN_OF, Candidate, possible
from klausel.inference.sparse import Floats
from klausel.lang import Language
from klausel.report import FactValue
from klausel.rules.facts.catalogue import FACT_TYPES, GROUPS
from klausel.rules.facts.destinations import HOME_FACTS, destinations, likely_home
from klausel.rules.facts.passages import Passage

_UNLIKELY = -0.7  # the judge gives about 1 for yes and -1 for no; below this, a candidate is not weighed
_NOTHING = -1.2
_NEAR = 4  # sentences
_MOST_PLACES = 600  # claims are compared in pairs, so a page of prices must not make thousands
_FACTS = list(dict.fromkeys(outcome.fact.id for outcome in OUTCOMES))


class Claim(NamedTuple):
    """A value of a fact, with the candidates that state it and their outcomes, the clearest first."""

    fact: str
    value: FactValue
    places: list[tuple[int, int]]


class Judged(NamedTuple):
    """The candidates of one document."""

    candidates: Sequence[Candidate]
    scores: Floats  # a column for each outcome, and a last one for being limited
    sieve_scores: Floats  # of their sentences


def claims(judged: Judged, passages: Sequence[Passage], language: Language) -> list[Claim]:
    """Without the values that hold for another country than the seller's."""
    ranked = list(_ranked(judged))
    limits = {
        (row, column): destinations(passages[candidate.sentence], candidate.mention, language)
        for row, column in ranked
        if OUTCOMES[column].fact.by_destination and (candidate := judged.candidates[row])
    }
    clear = [(row, column) for row, column in ranked if judged.scores[row, column] > 0]
    stated = (judged.candidates[row].value(OUTCOMES[c]) for row, c in clear if OUTCOMES[c].fact.id in HOME_FACTS)
    home = next(stated, None) or likely_home([limits[place] for place in sorted(clear) if place in limits], language)
    found: dict[tuple[str, FactValue], Claim] = {}
    for row, column in ranked:
        fact, value = OUTCOMES[column].fact.id, judged.candidates[row].value(OUTCOMES[column])
        limit = limits.get((row, column))
        if value is not None and (not limit or home in limit.countries):
            found.setdefault((fact, value), Claim(fact, value, [])).places.append((row, column))
    return list(found.values())


def _ranked(judged: Judged) -> Iterator[tuple[int, int]]:
    """Candidates with their outcomes, the clearest first. A word for two ways to pay stands for the likelier."""
    scores = judged.scores[:, :-1]
    places = np.argwhere(possible(judged.candidates) & (scores > _UNLIKELY))
    named = set()
    for row, column in places[np.argsort(-scores[tuple(places.T)], kind="stable")[:_MOST_PLACES]].tolist():
        sentence, reader, mention = judged.candidates[row]
        if mention and reader == "method":
            if (sentence, mention.reading.start) in named:
                continue
            named.add((sentence, mention.reading.start))
        yield row, column


def claim_features(found: Sequence[Claim], judged: Judged, sentence_count: int) -> Floats:
    """How clearly and how often it is stated, how its rivals fare, and what else the document says."""
    scores = np.where(possible(judged.candidates), judged.scores[:, :-1], _NOTHING)
    rows, columns = np.array([claim.places[0] for claim in found]).T
    best = scores[rows, columns]
    facts = np.array([_FACTS.index(claim.fact) for claim in found])
    sentences = np.array([judged.candidates[row].sentence for row in rows])
    values = np.array([claim.value if isinstance(claim.value, int | float) else 0 for claim in found])
    others = ~np.eye(len(found), dtype=bool)
    rivals = (facts[:, None] == facts) & others
    groups = np.array([GROUPS.index(FACT_TYPES[claim.fact].group) for claim in found])
    akin = (groups[:, None] == groups) & (facts[:, None] != facts)
    together = sentences[:, None] == sentences
    near = np.abs(sentences[:, None] - sentences) <= _NEAR
    limits = judged.scores[rows, -1]
    limits_anywhere = [judged.scores[[row for row, _ in claim.places], -1] for claim in found]

    def strongest(among: NDArray[np.bool_]) -> Floats:
        return np.where(among, best, _NOTHING).max(axis=1)

    repeats = [[scores[place] for place in claim.places[1:]] for claim in found]
    own: list[ArrayLike] = [  # these mean something else for each fact
        best,
        judged.sieve_scores[rows, SIEVE_COLUMN_OF[columns]],
        limits,
        [max(again, default=_NOTHING) for again in repeats],
        np.minimum(strongest(rivals & ~together), best),  # a clear rival must not lift a doubtful claim
        np.minimum(strongest(rivals & together), best),
        np.minimum(best - strongest(rivals), 0),
        strongest(akin),
    ]
    general: list[ArrayLike] = [
        np.minimum(best, 0),
        np.maximum(best, 0.6),
        np.maximum(limits, -0.5),
        [limit.min() for limit in limits_anywhere],
        [limit.max() for limit in limits_anywhere],
        np.where(rivals & (best > 0), limits, -1).max(axis=1),
        np.where(others & (best > 0) & near, limits, -1).max(axis=1),
        strongest(rivals & (sentences[:, None] > sentences)),
        [math.log1p(sum(score - _UNLIKELY for score in again)) for again in repeats],
        np.log1p(np.where(rivals, best - _UNLIKELY, 0).sum(axis=1)),
        strongest(rivals & (values[:, None] < values)),
        strongest(others & (rows[:, None] == rows)),
        strongest(others & together & ~rivals),
        strongest(others & (values[:, None] == values) & (values > 1)),
        strongest(akin & near),
        np.log1p(np.where(akin, best.clip(0), 0).sum(axis=1)),
        np.full(len(found), math.log(sentence_count) - 3),
    ]
    outcomes = np.eye(len(OUTCOMES))[columns]
    shared = np.column_stack([*own, *general, outcomes])
    by_outcome = (np.column_stack(own)[:, :, None] * outcomes[:, None]).reshape(len(found), -1)
    shortness = min(max((2.5 - math.log(sentence_count)) / 1.5, 0), 1)  # a few lines give no view of the whole
    return np.hstack([shared, shared * shortness, by_outcome], dtype=np.float32)
