"""Reads periods ("3–5 Werktage", "fourteen (14) days"), sums ("19,- Euro") and percentages from folded text."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Literal

from klausel.lang import Language, Record, language_file
from klausel.lang.folding import respelt
from klausel.rules.alternatives import any_of, which
from klausel.rules.patterns import Pattern, compiled, expanded

TimeUnit = Literal["hours", "days", "working_days", "weeks", "months", "years"]

_DAYS_IN = {"hours": 1 / 24, "days": 1, "working_days": 1, "weeks": 7, "months": 30, "years": 365}
# Starts and ends at the edge of a numeral, so that no part of a date, a section number or a long number is read.
_DIGITS = r"(?<![0-9])(?<![0-9][.,'])(?:[0-9]{1,3}(?:[.,'][0-9]{3})|[0-9]{1,6})(?:[.,][0-9]{1,2})?(?![.,]?[0-9])"
_AND_A_HALF = r"(?<![0-9])[1-9](?: ?½| 1/2)"
_ECHO = r"(?: ?[(\[][\w -]{1,24}[)\]])?"  # "fourteen (14)"
_LONGEST_COUNT = 60  # characters that are searched for the number in front of a unit


@dataclass(frozen=True, slots=True)
class Period:
    """`low` to `high` units, written from `start` to `end`; the two are equal unless it is a range."""

    start: int
    end: int
    low: float
    high: float
    unit: TimeUnit

    @property
    def hours(self) -> float:
        return _tidy(round(self.high * _DAYS_IN[self.unit] * 24, 6))

    @property
    def days(self) -> int:
        """The upper bound. A working day counts as one day, a month as 30, and hours are rounded up."""
        return math.ceil(self.hours / 24)

    @property
    def calendar_days(self) -> float:
        return self.days * (7 / 5 if self.unit == "working_days" else 1)

    @property
    def months(self) -> float:
        per_unit = {"months": 1, "years": 12}.get(self.unit)
        # A fortnight must not round to 0, which stands for "open-ended".
        return _tidy(self.high * per_unit if per_unit else round(self.days / 30.4) or round(self.days / 30, 2))


@dataclass(frozen=True, slots=True)
class Money:
    start: int
    end: int
    amount: float
    currency: str  # an ISO code, or "$" where the text does not say whose dollars


@dataclass(frozen=True, slots=True)
class Percentage:
    start: int
    end: int
    low: float
    high: float


class _Implied(Record, frozen=True):
    words: Pattern
    count: float
    unit: TimeUnit


class _Fraction(Record, frozen=True):
    words: Pattern
    percent: int


class _NumberWords(Record, frozen=True):
    compound: list[str]
    hundreds: list[str]
    after_hundreds: Pattern
    range: Pattern
    between: tuple[str, str]
    alternative: Pattern
    filler: Pattern
    ordinal: Pattern
    percent: Pattern
    fractions: list[_Fraction]
    ones: dict[str, float]
    tens: dict[str, float]
    words: dict[str, float]
    units: dict[TimeUnit, Pattern]
    currencies: dict[str, Pattern]
    implied: list[_Implied]


class _Grammar:
    """Each pattern is compiled when it is first used."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.source = source = language_file(language, "numbers", _NumberWords)
        words = source.ones | source.tens | source.words
        simple = "|".join(sorted(map(respelt, words), key=len, reverse=True))
        parts = {"ones": f"(?:{'|'.join(source.ones)})", "tens": f"(?:{'|'.join(source.tens)})"}
        compound = respelt("|".join(template.format(**parts) for template in source.compound))
        self._hundreds = {
            respelt(template.format(ones=ones)): 100 * (value if "{" in template else 1)
            for template, (ones, value) in product(source.hundreds, source.ones.items())
        }
        hundreds, joint = "|".join(self._hundreds), self._group(source.after_hundreds)
        self._large = compiled(rf"(?P<hundreds>{hundreds})(?:{joint}(?P<rest>.+))?")
        spelt = rf"(?:(?:{hundreds}){joint})?(?:{compound}|{simple})|{hundreds}"
        self._number = rf"(?:{_AND_A_HALF}|{_DIGITS}|\b(?:{spelt}))"
        for template, ones, tens in product(source.compound, source.ones, source.tens):
            words[template.format(ones=ones, tens=tens)] = source.ones[ones] + source.tens[tens]
        self._values = {respelt(word): value for word, value in words.items()}

    def value(self, number: str) -> float:
        if number in self._values:
            return self._values[number]
        if large := self._large.fullmatch(number):
            return self._hundreds[large["hundreds"]] + (self._values[large["rest"]] if large["rest"] else 0)
        if number.endswith(("½", "/2")):
            return int(number[0]) + 0.5
        # Shops mix both conventions: a mark in front of three digits groups thousands, any other is the decimal one.
        return _tidy(float(re.sub(r"[.,'](?=[0-9]{3})", "", number).replace(",", ".")))

    def _group(self, pattern: Pattern) -> str:
        return f"(?:{expanded(pattern, self.language)})"

    @cached_property
    def units(self) -> re.Pattern[str]:
        return any_of(self.source.units.values(), self.language)

    @cached_property
    def implied(self) -> re.Pattern[str]:
        return any_of((entry.words for entry in self.source.implied), self.language, whole_words=True)

    @cached_property
    def currencies(self) -> re.Pattern[str]:
        return any_of(self.source.currencies.values(), self.language)

    @cached_property
    def percent(self) -> re.Pattern[str]:
        return any_of((self.source.percent, *(one.words for one in self.source.fractions)), self.language)

    @cached_property
    def count(self) -> re.Pattern[str]:
        """A number or a range, at the end of the searched text."""
        source, number = self.source, self._number
        between, conjunction = source.between
        ordinal, filler = self._group(source.ordinal), self._group(source.filler)
        up_to = rf"(?:-|{self._group(source.range)}|(?(between){conjunction}|(?!)))"
        return compiled(
            rf"(?:(?P<between>{between} )?(?P<low>{number}){_ECHO} ?{up_to} ?)??"  # lazy: "twenty-four" is no range
            rf"\(?(?P<high>{number}){ordinal}?\)?{_ECHO} ?-? ?(?:{filler}[ -]?){{0,2}}$"
        )

    @cached_property
    def listed_count(self) -> re.Pattern[str]:
        """A number that shares the unit of the next: "3, 6 or 12 months"."""
        joint = self._group(self.source.alternative)
        return compiled(rf"(?P<count>{self._number}){_ECHO}(?P<joint>-?(?:,|,? {joint}) )$")

    @cached_property
    def range_joint(self) -> re.Pattern[str]:
        return compiled(rf" {self._group(self.source.range)} | ?- ?")

    @cached_property
    def neighbour_joint(self) -> re.Pattern[str]:
        return compiled(rf"{self.range_joint.pattern}| {self._group(self.source.alternative)} ")

    @cached_property
    def amount_before(self) -> re.Pattern[str]:
        return compiled(rf"(?P<amount>{self._number})(?:[.,]-{{1,2}})? ?$")

    @cached_property
    def amount_after(self) -> re.Pattern[str]:
        return compiled(rf" ?(?P<amount>{_DIGITS})(?:[.,]-{{1,2}})?")


_grammar = cache(_Grammar)


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number


def _before(pattern: re.Pattern[str], text: str, floor: int, end: int) -> re.Match[str] | None:
    return pattern.search(text, max(floor, end - _LONGEST_COUNT), end)


def _bounds(count: re.Match[str], grammar: _Grammar) -> tuple[float, float]:
    high = grammar.value(count["high"])
    return min(grammar.value(count["low"]), high) if count["low"] else high, high


def periods(text: str, language: Language) -> list[Period]:
    grammar = _grammar(language)
    found: list[Period] = []
    floor = 0
    for word in grammar.units.finditer(text):
        if count := _before(grammar.count, text, floor, word.start()):
            period = Period(count.start(), word.end(), *_bounds(count, grammar), [*grammar.source.units][which(word)])
            for one in (*[*_alternatives(period, text, floor, grammar)][::-1], period):
                whole = _as_range(found[-1], one, text, grammar) if found else None
                found[len(found) - bool(whole) :] = [whole or one]
        floor = word.end()
    return found


def _as_range(first: Period, last: Period, text: str, grammar: _Grammar) -> Period | None:
    """Two periods that are the ends of one: "5 days to 3 weeks", "2 or 3 working days"."""
    is_short = last.unit in ("days", "working_days", "weeks")
    is_next = is_short and first.unit == last.unit and first.high + 1 == last.low
    joint = (grammar.neighbour_joint if is_next else grammar.range_joint).fullmatch(text, first.end, last.start)
    if not joint or first.hours >= last.hours:
        return None
    if first.unit == last.unit:
        return Period(first.start, last.end, first.low, last.high, last.unit)
    if first.unit == "months":
        return Period(first.start, last.end, first.low, last.months, "months")
    unit: TimeUnit = "working_days" if last.unit == "working_days" else "days"
    return Period(first.start, last.end, math.ceil(first.low * _DAYS_IN[first.unit]), last.days, unit)


def _alternatives(last: Period, text: str, floor: int, grammar: _Grammar) -> Iterator[Period]:
    """Backwards from the last of a rising list. A comma alone makes no list: "under section 3, 14 days"."""
    following = last
    while listed := _before(grammar.listed_count, text, floor, following.start):
        count = grammar.value(listed["count"])
        if count >= following.low or (following is last and listed["joint"] == ", "):
            return
        following = Period(listed.start(), listed.start("joint"), count, count, last.unit)
        yield following


def implied_periods(text: str, language: Language) -> list[Period]:
    """Those that a word gives without a number: "monthly", "Jahresabo", "the same day"."""
    grammar = _grammar(language)
    found = ((match, grammar.source.implied[which(match)]) for match in grammar.implied.finditer(text))
    return [Period(*match.span(), _tidy(entry.count), _tidy(entry.count), entry.unit) for match, entry in found]


def sums_of_money(text: str, language: Language) -> list[Money]:
    grammar = _grammar(language)
    found: list[Money] = []
    floor = 0
    for sign in grammar.currencies.finditer(text):
        before = _before(grammar.amount_before, text, floor, sign.start())
        inside_word = sign[0][0].isalpha() and text[max(0, sign.start() - 1) : sign.start()].isalpha()
        after = grammar.amount_after.match(text, sign.end())
        # In "Zone 2 €50" the sign belongs to the number that it touches.
        number = after if after and not (before and after[0][0] == " ") else before
        floor = sign.end()
        if number and not inside_word:
            start, floor = min(number.start(), sign.start()), max(number.end(), sign.end())
            currency = [*grammar.source.currencies][which(sign)]
            found.append(Money(start, floor, grammar.value(number["amount"]), currency))
    return found


def percentages(text: str, language: Language) -> list[Percentage]:
    grammar = _grammar(language)
    found: list[Percentage] = []
    floor = 0
    for word in grammar.percent.finditer(text):
        if which(word):
            share = grammar.source.fractions[which(word) - 1].percent
            found.append(Percentage(*word.span(), share, share))
        elif count := _before(grammar.count, text, floor, word.start()):
            found.append(Percentage(count.start(), word.end(), *_bounds(count, grammar)))
        floor = word.end()
    return found
