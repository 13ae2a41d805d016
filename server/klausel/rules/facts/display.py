"""Words a fact for the shopper, in each language and in the shop's own range and unit."""

from functools import cache

from klausel.lang import LANGUAGES, Language, Record, Wording, language_data, language_file
from klausel.report import FactValue
from klausel.rules.facts.catalogue import FactType
from klausel.rules.facts.mentions import Reading
from klausel.rules.quantities import Money, Percentage, Period, TimeUnit

_SIGNS = {"EUR": "€", "GBP": "£", "INR": "₹", "$": "$"}


class _FactWords(Record, frozen=True):
    decimal_mark: str
    thousands_mark: str
    money_with_sign: str
    money_with_code: str
    percentage: str
    groups: dict[str, str]
    names: dict[str, str]
    shown: dict[str, dict[str, str]]
    units: dict[TimeUnit, tuple[str, str]]  # singular and plural


def display(fact: str, value: FactValue, reading: Reading | None = None) -> Wording:
    return {language: _worded(fact, value, reading, language) for language in LANGUAGES}


def unit(fact: FactType, reading: Reading | None) -> str | None:
    """That of the value, where `display` keeps the shop's weeks and years."""
    if isinstance(reading, Money):
        return reading.currency
    if isinstance(reading, Period) and (fact.measure, reading.unit) == ("days", "working_days"):
        return reading.unit
    return fact.measure if fact.measure in ("hours", "days", "months", "percent") else None


@cache
def _words(language: Language) -> _FactWords:
    return language_file(language, "facts", _FactWords)


def _worded(fact: str, value: FactValue, reading: Reading | None, language: Language) -> str:
    words = _words(language)
    shown = words.shown.get(fact, {})
    if own := shown.get(str(value).lower()):
        return own
    if isinstance(reading, Period | Money | Percentage):
        return shown.get("any", "{value}").format(value=_quantity(reading, words))
    if isinstance(value, tuple):
        methods = language_data(language, "payment_methods")
        listed = ", ".join(methods[method]["name"] if method in methods else method for method in value)
        return listed[:1].upper() + listed[1:]
    return str(language_data(language, "countries")[str(value)]["name"])


def _quantity(quantity: Period | Money | Percentage, words: _FactWords) -> str:
    marks = str.maketrans({".": words.decimal_mark, ",": words.thousands_mark})
    if isinstance(quantity, Money):
        amount = f"{quantity.amount:,.2f}".removesuffix(".00").translate(marks)
        sign = _SIGNS.get(quantity.currency)
        template = words.money_with_sign if sign else words.money_with_code
        return template.format(amount=amount, currency=sign or quantity.currency)
    count = "–".join(dict.fromkeys(f"{bound:g}".translate(marks) for bound in (quantity.low, quantity.high)))
    if isinstance(quantity, Percentage):
        return words.percentage.format(count=count)
    return f"{count} {words.units[quantity.unit][quantity.high != 1]}"
