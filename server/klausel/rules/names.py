"""Reads the names of countries and of ways to pay from folded text."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Literal

from klausel.lang import Language, Record, language_file
from klausel.rules.alternatives import any_of, which
from klausel.rules.patterns import Pattern

_ADDRESS_REACH = 40  # characters from a postcode or a town to the country behind it


class _Entry(Record, frozen=True):
    name: str
    words: Pattern
    signs: Pattern | None = None


@dataclass(frozen=True, slots=True)
class Name:
    start: int
    end: int
    id: str


def countries(text: str, language: Language) -> list[Name]:
    """By their own names and adjectives, and those of their states."""
    return _found(text, *_any_country(language, "words"))


def places(text: str, language: Language) -> list[Name]:
    """The same, and by the signs of an address: a postcode, a large town, a register."""
    named = countries(text, language)
    found = sorted(named + _found(text, *_any_country(language, "signs")), key=lambda name: name.start)
    return [
        name
        for name, following in zip_longest(found, found[1:])
        if name in named or not (following and following.id != name.id and following.start - name.end < _ADDRESS_REACH)
    ]


def payment_methods(text: str, language: Language) -> list[Name]:
    """A word may stand for two: a transfer pays in advance, or a bill."""
    found = (
        Name(*word.span(), method) for method, words in _methods(language).items() for word in words.finditer(text)
    )
    longest_first = sorted(found, key=lambda name: (name.start, -name.end))
    kept: list[Name] = []
    for name in longest_first:
        if not kept or name.start >= kept[-1].end or (name.start, name.end) == (kept[-1].start, kept[-1].end):
            kept.append(name)
    return kept


def _found(text: str, pattern: re.Pattern[str], ids: list[str]) -> list[Name]:
    return [Name(*match.span(), ids[which(match)]) for match in pattern.finditer(text)]


@cache
def _any_country(language: Language, field: Literal["words", "signs"]) -> tuple[re.Pattern[str], list[str]]:
    entries = language_file(language, "countries", dict[str, _Entry])
    patterns = {code: pattern for code, entry in entries.items() if (pattern := getattr(entry, field))}
    return any_of(patterns.values(), language, whole_words=True), list(patterns)


@cache
def _methods(language: Language) -> dict[str, re.Pattern[str]]:
    entries = language_file(language, "payment_methods", dict[str, _Entry])
    return {method: any_of([entry.words], language, whole_words=True) for method, entry in entries.items()}
