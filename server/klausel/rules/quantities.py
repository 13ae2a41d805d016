"""Finds periods ("3–5 Werktage", "fourteen (14) days") and sums of money ("19,- Euro", "$1,000.50") in a text."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from klausel.lang import LANGUAGES, Language, language_data

_DAYS_IN = {"hours": 1 / 24, "days": 1, "working_days": 1, "weeks": 7, "months": 30, "years": 365}
_DASH = "[-‐‑‒–—−]"
_LETTER = r"[^\W\d_]"
# Starts and ends at the edge of a numeral, so that no part of a date, a section number or a long number is read.
_DIGITS = r"(?<![0-9])(?<![0-9][.,'’])(?:[0-9]{1,3}(?:[.,'’][0-9]{3})|[0-9]{1,6})(?:[.,][0-9]{1,2})?(?![.,]?[0-9])"
_LONGEST_COUNT = 60  # characters that are searched for the number in front of a unit


@dataclass(frozen=True, slots=True)
class Period:
    """`low` to `high` units, written from `start` to `end`; the two are equal unless it is a range."""

    start: int
    end: int
    low: float
    high: float
    unit: str  # hours, days, working_days, weeks, months or years

    def __str__(self) -> str:
        return f"{self.high:g} {self.unit}"

    @property
    def days(self) -> int:
        """The upper bound. A working day counts as one day, a month as 30, and hours are rounded up."""
        return math.ceil(round(self.high * _DAYS_IN[self.unit], 6))

    @property
    def calendar_days(self) -> float:
        return self.days * (7 / 5 if self.unit == "working_days" else 1)

    @property
    def months(self) -> float:
        per_unit = {"months": 1, "years": 12}.get(self.unit)
        return _tidy(self.high * per_unit if per_unit else round(self.days / 30.4))


@dataclass(frozen=True, slots=True)
class Money:
    start: int
    end: int
    amount: float
    currency: str  # an ISO code, or "$" where the text does not say whose dollars


class _Grammar:
    def __init__(self, language: Language) -> None:
        data = language_data(language, "numbers")
        self.words: dict[str, float] = data["ones"] | data["tens"] | data["words"]
        for template, ones, tens in product(data["compound"], data["ones"], data["tens"]):
            self.words[template.format(ones=ones, tens=tens)] = data["ones"][ones] + data["tens"][tens]
        number = rf"(?:{_DIGITS}|\b(?:{'|'.join(sorted(self.words, key=len, reverse=True))}))"
        echo = r"(?: ?[(\[][\w ‐–-]{1,24}[)\]])?"  # "fourteen (14)"
        between, conjunction = data["between"]
        self.units, self.currencies = _named(data["units"].items()), _named(data["currencies"].items())
        self.unit_names, self.currency_names = list(data["units"]), list(data["currencies"])
        up_to = rf"(?:{_DASH}|{data['range']}|(?(between){conjunction}|(?!)))"
        self.count = re.compile(
            rf"(?:(?P<between>{between} )?(?P<low>{number}){echo} ?{up_to} ?)??"  # lazy: "twenty-four" is no range
            rf"\(?(?P<high>{number})(?:{data['ordinal']})?\)?{echo} ?{_DASH}? ?(?:(?:{data['filler']})[ -]?)?$"
        )
        amount = rf"(?P<amount>{number})(?:[.,]{_DASH}{{1,2}})?"
        self.amount_after = re.compile(rf" ?(?={_DIGITS}){amount}")
        self.amount_before = re.compile(rf"{amount} ?$")

    def value(self, number: str) -> float:
        if number in self.words:
            return self.words[number]
        # Shops mix both conventions: a mark in front of three digits groups thousands, any other is the decimal one.
        return _tidy(float(re.sub(r"[.,'’](?=[0-9]{3})", "", number).replace(",", ".")))


def _named(patterns: Iterable[tuple[str, str]]) -> re.Pattern[str]:
    """Matches any of the patterns at the end of a word; `lastindex` says which."""
    return re.compile(f"(?:{'|'.join(f'({pattern})' for _, pattern in patterns)})(?!{_LETTER})")


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number


def _lowered(text: str) -> str:
    """Lower case with plain spaces, at the same length."""
    return text.replace("İ", "i").lower().replace("\xa0", " ").replace("\u202f", " ").replace("\n", " ")


_GRAMMARS = {language: _Grammar(language) for language in LANGUAGES}


def periods(text: str, language: Language) -> list[Period]:
    grammar, text = _GRAMMARS[language], _lowered(text)
    found: list[Period] = []
    floor = 0
    for unit in grammar.units.finditer(text):
        count = grammar.count.search(text, max(floor, unit.start() - _LONGEST_COUNT), unit.start())
        floor = unit.end()
        if count:
            high = grammar.value(count["high"])
            low = min(grammar.value(count["low"]), high) if count["low"] else high
            found.append(Period(count.start(), unit.end(), low, high, grammar.unit_names[(unit.lastindex or 1) - 1]))
    return found


def sums_of_money(text: str, language: Language) -> list[Money]:
    grammar, text = _GRAMMARS[language], _lowered(text)
    found: list[Money] = []
    floor = 0
    for sign in grammar.currencies.finditer(text):
        before = grammar.amount_before.search(text, max(floor, sign.start() - _LONGEST_COUNT), sign.start())
        inside_word = sign[0][0].isalpha() and text[max(0, sign.start() - 1) : sign.start()].isalpha()
        after = grammar.amount_after.match(text, sign.end())
        # In "Zone 2 €50" the sign belongs to the number that it touches.
        number = after if after and not (before and after[0][0] == " ") else before
        floor = sign.end()
        if number and not inside_word:
            start, floor = min(number.start(), sign.start()), max(number.end(), sign.end())
            currency = grammar.currency_names[(sign.lastindex or 1) - 1]
            found.append(Money(start, floor, grammar.value(number["amount"]), currency))
    return found
