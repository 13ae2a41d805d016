"""Finds where the terms say which version they are: "Stand: Juni 2022", "Last updated on 3 May 2024"."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from klausel.lang import LANGUAGES, Language, language_file
from klausel.lang.folding import folded, respelt
from klausel.report import Dated
from klausel.segment.cues import terms_title
from klausel.segment.dates import DatesFile, WrittenDate, written_dates
from klausel.segment.lines import Line, Mask

_EDGE = 2  # paragraphs from the start or the end of the terms, within which a mere date is theirs
_AROUND = 5  # lines outside the terms that may date them
_LEAD = 120  # characters read before a date
_REST = 45  # characters that a line may hold beside the statement, and be no clause
_GAP = r"[\s:,.\[(–—-]{0,4}"
_NEW_STATEMENT = re.compile(r"(?:^|[.!] |[|·•] )[\s(\[*]{0,3}$")
_SENTENCE = re.compile(r"\w \w{3,30}[.!](?: |$)")
_ASIDE = re.compile(r" [|·•–—] ")
_PLACE = re.compile(r"\(?(?:[^\W\d][^\d,]{1,30}, (?:[a-z]{2,3} )?)?")


class _Meaning(IntEnum):
    """The first is what a shopper takes for the version."""

    REVISED = auto()
    IN_FORCE = auto()
    BARE = auto()


class _Statement(NamedTuple):
    meaning: _Meaning
    text: str
    date: WrittenDate


class Version(NamedTuple):
    dated: Dated | None
    lines: Mask  # those that date the terms and say nothing else


def _pattern(build: Callable[[Callable[[str], str]], str]) -> Callable[[], re.Pattern[str]]:
    """In all languages, since a template's "Last updated" may head any. The text is not folded: it is quoted."""

    def part(name: str) -> str:
        patterns = "|".join(getattr(language_file(language, "dates", DatesFile), name) for language in LANGUAGES)
        return f"(?:{patterns}|{respelt(patterns)})"

    return cache(lambda: re.compile(build(part), re.IGNORECASE))


_label = _pattern(
    lambda part: (
        rf"(?:(?P<revised>{part('revised')})|{part('in_force')})"
        rf"(?:{_GAP}(?:{part('between')}|v?\d\d?(?:\.\d\d?){{1,2}})\b){{0,5}}{_GAP}$"
    )
)
_subject = _pattern(lambda part: rf"\b{part('subject')} ?$")
_end = _pattern(
    lambda part: (
        rf"(?:,? (?:\w\w )?\d\d?(?::\d\d){{1,2}})?(?: {part('after')})?(?=$| ?[.)\]]| ?[(|·•–—:-]| \d|,? (?-i:[A-Z]))"
    )
)
_unrelated = _pattern(lambda part: part("unrelated"))


def version(lines: Sequence[Line], inside: Mask, language: Language) -> Version:
    first, last = np.flatnonzero(inside)[[0, -1]].tolist()
    prose = np.cumsum(inside & [len(line.body) > 100 for line in lines])
    edge = max(_EDGE, prose[-1] // 6)  # long terms open with a summary
    statements, dates, date_lines = [], [], np.zeros_like(inside)
    for index in range(max(0, first - _AROUND), min(len(lines), last + _AROUND + 1)):
        line, above = lines[index], lines[index - 1].body if index else ""
        if not (len(line.body) < 60 or "20" in line.block.text or "19" in line.block.text):
            continue
        # A label may stand on a line of its own, above its date.
        label = f"{above} " if len(above) < 30 and len(line.body) < 30 and _label().match(above) else ""
        text = label + line.block.text
        at_edge = first - 1 <= index <= last + 2 and not edge < prose[index] <= prose[-1] - _EDGE
        for date in written_dates(text):
            dates.append(date)
            if statement := _statement(text, date, at_edge):
                statements.append(statement)
                if _says_nothing_else(text.replace(statement.text, "")):
                    date_lines[index - bool(label) : index + 1] = True
    if not statements:
        return Version(None, date_lines)
    best = min(statements, key=lambda statement: statement.meaning)
    return Version(Dated(best.text, best.date.iso(_is_day_first(dates, language))), date_lines)


def _says_nothing_else(rest: str) -> bool:
    """A firm's name or a note may stand beside the date. A sentence or the terms' title is more than that."""
    if _ASIDE.match(rest):
        return len(rest) <= 3 * _REST and not any(map(str.isdigit, rest))
    return len(rest) <= _REST and not _SENTENCE.search(rest) and not terms_title().search(folded(rest))


def _statement(text: str, date: WrittenDate, at_edge: bool) -> _Statement | None:
    start = max(0, date.start - _LEAD)
    label, end = _label().search(text, start, date.start), _end().match(text, date.end)
    is_only_year = date.end - date.start == 4
    if not label:
        is_bare = at_edge and not is_only_year and len(text) - date.end < 2 and _PLACE.fullmatch(text, 0, date.start)
        return _Statement(_Meaning.BARE, text.strip("()."), date) if is_bare else None
    meaning = _Meaning.REVISED if label["revised"] else _Meaning.IN_FORCE
    before = text[start : label.start()]
    if before[-1:].isalpha() and text[label.start()].islower():
        return None  # the end of a longer word
    if subject := _subject().search(before):
        return _Statement(meaning, text[start + subject.start() : end.end() if end else date.end], date)
    is_alone = _NEW_STATEMENT.search(before) is not None
    if not end or _unrelated().search(("" if is_alone else before) + text[date.end : date.end + 12]):
        return None
    if meaning is _Meaning.REVISED:
        is_about_terms = is_alone or (at_edge and len(text) < 200 and text[label.start()].isupper())
    else:
        is_about_terms = is_alone and at_edge and not is_only_year
    if is_about_terms or (len(text) < 200 and terms_title().search(folded(before))):
        return _Statement(meaning, text[label.start() : end.end()], date)
    return None


def _is_day_first(dates: Sequence[WrittenDate], language: Language) -> bool | None:
    """By the custom of the language, or else by the terms' other dates."""
    if language_file(language, "dates", DatesFile).day_first:
        return True
    orders = {date.month_first is None for date in dates if None in (date.day_first, date.month_first)}
    return orders.pop() if len(orders) == 1 else None
