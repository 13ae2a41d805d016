"""Everyday questions for an empty search box: only ones that these terms answer, in every language and each
in another clause.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from klausel.lang import FALLBACK_LANGUAGE, Wording, in_every_language, language_data
from klausel.questions.search import Search

SUGGESTIONS = 4


def suggested_questions(search: Search) -> tuple[Wording, ...]:
    return tuple(islice(_answered(search), SUGGESTIONS))


def _answered(search: Search) -> Iterator[Wording]:
    shown: set[int] = set()
    for name in language_data(FALLBACK_LANGUAGE, "questions")["suggestions"]:
        wording = in_every_language("questions", "suggestions", name)
        sure = takewhile(lambda answer: answer.sure, map(search.answer, wording.values()))
        clauses = [answer.matches[0].clause for answer in sure]
        if len(clauses) == len(wording) and shown.isdisjoint(clauses):
            shown.update(clauses)
            yield wording
