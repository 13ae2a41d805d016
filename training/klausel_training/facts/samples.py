"""Labelled documents and written passages in one form, and what their labels say of each candidate."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.candidates import OUTCOMES, Candidate, Outcome
from klausel.report import FactValue
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel.rules.facts.destinations import HOME_FACTS, destinations
from klausel.rules.facts.mentions import READER_OF, mentions, value_of
from klausel.rules.facts.passages import Passage, passages
from klausel.segment.terms import Terms
from klausel_training.facts.written import WrittenPassage
from klausel_training.findings.marks import Mark, MarkedTerms

FOLDS = 5

_LIST_REACH = (0, 1, -1, *range(2, 16))  # a label on a lead-in or a table's caption stands for the lines below it
_BOTH = {"depends": ["customer", "seller"]}
_COLUMNS = {(outcome.fact.id, outcome.implied): column for column, outcome in enumerate(OUTCOMES)}


@dataclass(frozen=True)
class Sample:
    terms: Terms
    marks: tuple[Mark, ...]  # one for each value
    fold: int
    binding: NDArray[np.bool_]  # the sentences that speak to consumers
    source: MarkedTerms | None = None  # a written passage has none

    @cached_property
    def passages(self) -> list[Passage]:
        return passages(self.terms)

    @cached_property
    def stated(self) -> dict[tuple[int, int, FactValue], bool]:
        """Whether it is limited, for each sentence, outcome and value that is labelled."""
        places = ((mark, self._place(mark)) for mark in self.marks)
        return {(*place, mark.value): mark.limited for mark, place in places if place}

    @cached_property
    def values(self) -> dict[tuple[str, FactValue], bool]:
        """The same for each fact and value, wherever it is stated."""
        return {(mark.id, mark.value): mark.limited for mark in self.marks}

    def is_abroad(self, candidate: Candidate, outcome: Outcome) -> bool:
        """Rules drop such a value, so the model must not learn that one country's name speaks against it."""
        homes = {value for name, value in self.values if name in HOME_FACTS}
        if not (homes and outcome.fact.by_destination):
            return False
        named = destinations(self.passages[candidate.sentence], candidate.mention, self.terms.language)
        return named is not None and homes.isdisjoint(named.countries)

    def _place(self, mark: Mark) -> tuple[int, int] | None:
        fact = FACT_TYPES[mark.id]
        if mark.value in fact.implied:
            return mark.sentence, _COLUMNS[mark.id, mark.value]
        if measure := fact.measure:
            for sentence in (mark.sentence + step for step in _LIST_REACH):
                if 0 <= sentence < len(self.passages):
                    found = mentions(self.passages[sentence], READER_OF[measure], self.terms.language)
                    if any(value_of(mention.reading, measure) == mark.value for mention in found):
                        return sentence, _COLUMNS[mark.id, None]
        return None


def document_samples(documents: Iterable[MarkedTerms]) -> Iterator[Sample]:
    for marked in documents:
        if not marked.for_businesses:
            binding = ~np.isin(marked.terms.owners, list(marked.business_clauses))
            yield Sample(marked.terms, _single_values(marked.facts), _fold(marked.document.group), binding, marked)


def written_samples(written: Iterable[WrittenPassage]) -> Iterator[Sample]:
    """A new wording is sometimes close to a written one and sometimes not. So half the lines stay within one fold."""
    for number, passage in enumerate(written):
        terms, is_kept_together = passage.terms, len(passage.line) % 2
        kin = passage.line if is_kept_together else str(number)
        yield Sample(terms, _single_values(passage.facts), _fold(kin), np.ones(len(terms.sentences), bool))


def _single_values(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    return tuple(
        Mark(mark.id, mark.sentence, value, mark.limited or mark.value == "depends")
        for mark in marks
        for value in (mark.value if isinstance(mark.value, list) else _BOTH.get(mark.value, [mark.value]))
    )


def _fold(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS
