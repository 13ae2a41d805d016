"""From the model's scores to what the shopper is shown."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace

from klausel.lang import FALLBACK_LANGUAGE
from klausel.limits import UnreadableInputError
from klausel.questions.exact import exact_matches, quoted_phrase
from klausel.questions.model import QuestionModel, Ranking
from klausel.questions.passages import passage
from klausel.report import Answer, Clause, Match, Report
from klausel.segment.terms import Terms

MATCHES = 5
_SURE = 0.8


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
        self._model = model
        self._terms = Terms(report.clauses, report.language or FALLBACK_LANGUAGE)

    def answer(self, question: str) -> Answer:
        asked = unicodedata.normalize("NFC", question)
        exact = exact_matches(self._terms.clauses, asked)
        if not self._terms.sentences or not (exact or any(map(str.isalnum, asked))):
            return Answer(question, False)
        ranking = self._model.rank(self._terms, asked)
        matches = tuple(islice(self._matches(ranking), MATCHES))
        is_sure = bool(exact) or (not quoted_phrase(asked) and ranking.chance >= _SURE)
        return Answer(question, is_sure, matches, exact)

    def _matches(self, ranking: Ranking) -> Iterator[Match]:
        for number in np.argsort(-ranking.clauses, kind="stable").tolist():
            first, end = self._terms.firsts[number : number + 2]
            if first < end:
                yield Match(number, *passage(self._terms.clauses[number], int(ranking.sentences[first:end].argmax())))


def _is_well_cut(clause: Clause) -> bool:
    """A report comes from outside, and sentences that overlap would multiply the work."""
    edges = [0, *(edge for sentence in clause.sentences for edge in (sentence.start, sentence.end)), len(clause.text)]
    return edges == sorted(edges)
