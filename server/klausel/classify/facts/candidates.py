"""What the models decide on: a sentence or a value in it, and what that may state."""

import math
from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from klausel.inference.sparse import Floats
from klausel.lang import Language
from klausel.report import FactValue
from klausel.rules.facts.catalogue import FACT_TYPES, FactType
from klausel.rules.facts.mentions import READER_OF, Mention, Reader, mentions, value_of
from klausel.rules.facts.passages import Passage


class Outcome(NamedTuple):
    """One column of scores: a fact with the value that is mentioned, or with one that the sentence implies."""

    fact: FactType
    reader: Reader | None
    implied: FactValue | None = None


class Candidate(NamedTuple):
    sentence: int
    reader: Reader | None = None
    mention: Mention | None = None  # without one, it is the sentence as a whole

    def value(self, outcome: Outcome) -> FactValue | None:
        if self.mention and outcome.fact.measure:
            return value_of(self.mention.reading, outcome.fact.measure)
        return outcome.implied


READERS: tuple[Reader, ...] = get_args(Reader)
IMPLIED = tuple(Outcome(fact, None, value) for fact in FACT_TYPES.values() for value in fact.implied)
OUTCOMES = IMPLIED + tuple(Outcome(fact, READER_OF[fact.measure]) for fact in FACT_TYPES.values() if fact.measure)
SIEVE_COLUMNS = len(IMPLIED) + len(READERS)
"""The sieve scores a sentence for each implied outcome, and then for whether each reader should read it."""

SIEVE_COLUMN_OF = np.array(
    [len(IMPLIED) + READERS.index(o.reader) if o.reader else column for column, o in enumerate(OUTCOMES)]
)


def sieved(scores: Floats) -> NDArray[np.bool_]:
    """What is lost here, no later step can find. But the longer the terms, the more sentences pass by chance."""
    least = min(-1.15 + 0.11 * math.log(len(scores)), -0.65)
    return scores > np.repeat([least, least - 0.1], [len(IMPLIED), len(READERS)])


def candidates(passages: Sequence[Passage], passed: NDArray[np.bool_], language: Language) -> list[Candidate]:
    """`passed` has a row for each sentence, and the sieve's columns."""
    passed = passed & ~np.array([passage.only_asks for passage in passages])[:, None]
    found = [Candidate(sentence) for sentence in np.flatnonzero(passed[:, : len(IMPLIED)].any(axis=1)).tolist()]
    for sentence, column in np.argwhere(passed[:, len(IMPLIED) :]).tolist():
        reader = READERS[column]
        found += (Candidate(sentence, reader, mention) for mention in mentions(passages[sentence], reader, language))
    return found


def possible(found: Sequence[Candidate]) -> NDArray[np.bool_]:
    """For each candidate, the outcomes that it can have."""
    readers = (None, *READERS)
    own = np.array([readers.index(candidate.reader) for candidate in found], dtype=np.intp)
    return own[:, None] == np.array([readers.index(outcome.reader) for outcome in OUTCOMES])
