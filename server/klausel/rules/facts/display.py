"""Words a fact for the shopper, in both languages and in the shop's own units."""

from klausel.lang import LANGUAGES, Language, Wording, language_data
from klausel.report import FactValue
from klausel.rules.quantities import Money, Period

_SIGNS = {"EUR": "€", "GBP": "£", "INR": "₹", "$": "$"}


def display(fact: str, value: FactValue, quantity: Period | Money | None, wording: str | None) -> Wording:
    """`wording` names a phrase in the fact's `shown` table that goes around the value."""
    shown: Wording = {}
    for language in LANGUAGES:
        text = _quantity(quantity, language) if quantity else _named(fact, value, language)
        shown[language] = (
            language_data(language, "fact_patterns")[fact]["shown"][wording].format(text) if wording else text
        )
    return shown


def _quantity(quantity: Period | Money, language: Language) -> str:
    data = language_data(language, "fact_patterns")
    marks = str.maketrans({".": data["decimal_mark"], ",": data["thousands_mark"]})
    if isinstance(quantity, Period):
        counts = dict.fromkeys(f"{count:g}".translate(marks) for count in (quantity.low, quantity.high))
        return f"{'–'.join(counts)} {data['units'][quantity.unit][quantity.high != 1]}"
    amount = f"{quantity.amount:,.2f}".removesuffix(".00").translate(marks)
    sign = _SIGNS.get(quantity.currency)
    return data["money"]["with_sign" if sign else "with_code"].format(amount, sign or quantity.currency)


def _named(fact: str, value: FactValue, language: Language) -> str:
    data = language_data(language, "fact_patterns")
    if isinstance(value, tuple):
        return ", ".join(data["methods"][method][0] for method in value)
    if fact == "governing_law":
        return language_data(language, "countries")[str(value)][0]
    return data[fact]["shown"][str(value).lower()]
