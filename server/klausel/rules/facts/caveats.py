"""The words around a value that make it none, or only a part of the answer.

They hold whatever else is said, which a linear model cannot learn: "any way except PayPal" has every word of an offer.
"""

import re
from functools import cache

from klausel.lang import Language, Record, language_file
from klausel.rules.patterns import Pattern, compiled, expanded


class _OpenEnd(Record, frozen=True):
    before: Pattern
    after: Pattern


class _CaveatWords(Record, frozen=True):
    yes: Pattern
    refused_ways: Pattern
    unread: dict[str, Pattern]  # by reader
    open_end: _OpenEnd


def unread_spans(text: str, reader: str, language: Language) -> list[tuple[int, int]]:
    """Where a period is a date, a country a street, or a way to pay an exception."""
    pattern = _words(language).unread.get(reader)
    return [match.span() for match in _regex(pattern, language).finditer(text)] if pattern else []


def is_open_question(text: str, answer: str, language: Language) -> bool:
    """ "Is shipping free over $50?" states something only if the answer is yes."""
    return text.endswith("?") and not _regex(_words(language).yes, language).match(answer)


def refuses_ways_to_pay(caption: str, language: Language) -> bool:
    """Whether the list under a lead-in or a heading names what is not accepted."""
    return _regex(_words(language).refused_ways, language).search(caption) is not None


def is_open_ended(left: str, right: str, language: Language) -> bool:
    """Whether the value between these is a lower bound, an end of a range of prices, or a rate."""
    words = _words(language).open_end
    return bool(_regex(words.before, language).search(left) or _regex(words.after, language).match(right))


def _regex(pattern: Pattern, language: Language) -> re.Pattern[str]:
    return _compiled(pattern if isinstance(pattern, str) else "|".join(pattern), language)


@cache
def _compiled(pattern: str, language: Language) -> re.Pattern[str]:
    return compiled(expanded(pattern, language))


@cache
def _words(language: Language) -> _CaveatWords:
    return language_file(language, "caveats", _CaveatWords)
