"""Words a fact for the shopper, in both languages and in the shop's own units."""

from klausel.facts.quantities import Money, Period
from klausel.lang import language_data
from klausel.report import LANGUAGES, FactValue, Language, Wording

_SIGNS = {"EUR": "€", "GBP": "£", "INR": "₹", "$": "$"}


def display(fact: str, value: FactValue, quantity: Period | Money | None, wording: str | None) -> Wording:
    """`wording` names a phrase of the fact's `shown` table that goes around the value."""
    return {language: _display(fact, value, quantity, wording, language) for language in LANGUAGES}


def _display(
    fact: str, value: FactValue, quantity: Period | Money | None, wording: str | None, language: Language
) -> str:
    data = language_data(language, "facts")
    shown = data[fact].get("shown", {})
    if isinstance(quantity, Period):
        counts = dict.fromkeys(
            f"{count:g}".replace(".", data["decimal_mark"]) for count in (quantity.low, quantity.high)
        )
        text = f"{'–'.join(counts)} {data['units'][quantity.unit][quantity.high != 1]}"
    elif isinstance(quantity, Money):
        amount = f"{quantity.amount:.2f}".removesuffix(".00").replace(".", data["decimal_mark"])
        sign = _SIGNS.get(quantity.currency)
        text = data["money"]["with_sign" if sign else "with_code"].format(amount, sign or quantity.currency)
    elif isinstance(value, tuple):
        text = ", ".join(data["methods"][method][0] for method in value)
    else:
        text = shown.get(str(value).lower()) or language_data(language, "countries")[str(value)][0]
    return shown[wording].format(text) if wording else text
