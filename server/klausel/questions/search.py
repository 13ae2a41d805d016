"""From the model's scores to what the shopper is shown."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace

from klausel.inference.sparse import Floats
from klausel.lang import FALLBACK_LANGUAGE
from klausel.limits import MAX_TEXT_CHARACTERS, InputTooLargeError, UnreadableInputError
from klausel.questions.exact import exact_matches, quoted_phrase
from klausel.questions.findings import answering, asked_for
from klausel.questions.index import Runs
from klausel.questions.model import QuestionModel, Ranking
from klausel.questions.passages import best_passage
from klausel.report import Answer, Clause, Match, Report
from klausel.segment.terms import Terms

MATCHES = 5
_LONGEST_REPORT = 2 * MAX_TEXT_CHARACTERS  # several documents may be merged into it

# In logits.
_FOR_BUSINESSES = -3.0
_HAS_WORD = 2.0
_HAS_PHRASE = 100.0
_FAR_BEHIND = 5.0  # such a match is only noise beside the first


def answered(report: Report, questions: Sequence[str], model: Callable[[], QuestionModel]) -> Report:
    """Without questions, the model is not even loaded."""
    if not questions:
        return report
    return replace(report, answers=tuple(map(Search(report, model()).answer, questions)))


class Search:
    """The report may have been merged or filtered, and its clauses may be in any of our languages."""

    def __init__(self, report: Report, model: QuestionModel) -> None:
        if not all(map(_is_well_cut, report.clauses)):
            raise UnreadableInputError("A clause's sentences must lie within its text, one after the other.")
        if sum(len(clause.text) for clause in report.clauses) > _LONGEST_REPORT:
            raise InputTooLargeError.because("too_many_characters", _LONGEST_REPORT)
        self._report, self._model = report, model
        self._terms = terms = Terms(report.clauses, report.language or FALLBACK_LANGUAGE)
        self._index = model.index(terms) if terms.sentences else None
        self._for_businesses = np.array(
            [one.business_only or clause.business_only for clause in terms.clauses for one in clause.sentences]
        )

    def answer(self, question: str) -> Answer:
        asked = unicodedata.normalize("NFC", question)
        exact, is_quoted = exact_matches(self._terms.clauses, asked), bool(quoted_phrase(asked))
        if self._index is None or not (exact or any(map(str.isalnum, asked))):
            return Answer(question, False)
        ranking = self._model.rank(self._index, asked)
        facts, flags = asked_for(self._report, ranking.subjects)
        bonuses = self._for_businesses * _FOR_BUSINESSES
        for finding in facts + flags:
            bonuses[self._sentences_at([finding.place])] += finding.bonus
        bonuses[self._sentences_at(exact)] += _HAS_PHRASE if is_quoted else _HAS_WORD
        matches = tuple(islice(self._matches(ranking, bonuses, self._index.by_clause), MATCHES))
        if not exact and (is_quoted or ranking.chance < self._model.sure_from(self._terms.language)):
            return Answer(question, False, matches)
        return Answer(question, True, matches, exact, answering(facts, matches), answering(flags, matches))

    def _sentences_at(self, places: Iterable[Match]) -> list[int]:
        clauses, firsts = self._terms.clauses, self._terms.firsts
        return [
            firsts[place.clause] + before - 1
            for place in places
            if (before := bisect_right(clauses[place.clause].sentences, place.start, key=lambda one: one.start))
        ]

    def _matches(self, ranking: Ranking, bonuses: Floats, by_clause: Runs) -> Iterator[Match]:
        """One for each clause, which moves by as much as its best sentence does. What a text repeats comes once."""
        sentences = ranking.sentences + bonuses
        moved = by_clause.reduce(np.maximum, sentences, -np.inf) - by_clause.reduce(np.maximum, ranking.sentences)
        clauses, shown = ranking.clauses + moved, set()
        near = np.flatnonzero(clauses >= clauses.max() - _FAR_BEHIND)
        for number in near[np.argsort(-clauses[near], kind="stable")].tolist():
            clause, (first, end) = self._terms.clauses[number], self._terms.firsts[number : number + 2]
            match = Match(number, *best_passage(clause, sentences[first:end]))
            if (text := clause.text[match.start : match.end]) not in shown:
                shown.add(text)
                yield match


def _is_well_cut(clause: Clause) -> bool:
    """A report comes from outside, and sentences that overlap would multiply the work."""
    edges = [0, *(edge for sentence in clause.sentences for edge in (sentence.start, sentence.end)), len(clause.text)]
    return edges == sorted(edges)
