"""Everyday questions for an empty search box: only ones that these terms answer."""

from collections.abc import Iterator
from itertools import islice

from klausel.lang import FALLBACK_LANGUAGE, Wording, in_every_language, language_data
from klausel.questions.search import Search

SUGGESTIONS = 4


def suggested_questions(search: Search) -> tuple[Wording, ...]:
    return tuple(islice(_answered(search), SUGGESTIONS))


def _answered(search: Search) -> Iterator[Wording]:
    shown: set[int] = set()
    for name in language_data(FALLBACK_LANGUAGE, "questions")["suggestions"]:
        wording = in_every_language("questions", "suggestions", name)
        sure = [answer for answer in map(search.answer, wording.values()) if answer.sure]
        if sure and sure[0].matches[0].clause not in shown:
            shown.add(sure[0].matches[0].clause)
            yield wording
