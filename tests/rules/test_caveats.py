import pytest
from support.clauses import terms_of

from klausel.lang.folding import folded
from klausel.rules.facts.caveats import is_open_ended
from klausel.rules.facts.mentions import mentions
from klausel.rules.facts.passages import passages


def read(language, example, reader):
    text = passages(terms_of(example, language))
    return [mention.words for passage in text for mention in mentions(passage, reader, language)]


@pytest.mark.parametrize(("language", "example", "expected"), [
    ("en", "You may pay by any method other than PayPal or cash.", []),
    ("en", "We take cards, except American Express, and we take more. PayPal works.", ["cards", "paypal"]),
    ("en", "All cards apart from Amex are welcome, as is PayPal.", ["cards", "paypal"]),
    ("en", "Except as stated below you pay by card.", ["card"]),
    ("en", "Instead of direct debit we now offer PayPal.", ["paypal"]),
    ("en", "Accepted: Visa\nNot accepted: PayPal, cash", ["visa"]),
    ("en", "We don't accept the following:\nPayPal\nKlarna\nWe accept:\nVisa", ["visa"]),
    ("en", "You can pay with a gift card.", []),
    ("en", "Not accepted ▸ Klarna", []),
    ("de", "Wir akzeptieren alle Zahlungsarten außer Lastschrift und Klarna.", []),
    ("de", "Außer bei Gutscheinen können Sie per PayPal zahlen.", ["paypal"]),
    ("de", "Statt Lastschrift bieten wir jetzt PayPal an.", ["paypal"]),
    ("de", "Möglich: PayPal\nNicht möglich: Rechnung, Nachnahme", ["paypal"]),
    ("de", "Folgende Zahlungsarten bieten wir nicht an:\nNachnahme\nKauf auf Rechnung", []),
])  # fmt: skip
def test_a_way_to_pay_that_is_excepted_or_refused_is_not_read(language, example, expected):
    assert read(language, example, "method") == expected


@pytest.mark.parametrize(("language", "example", "expected"), [
    ("en", "Invoices are due on the 15th day of the following month.", []),
    ("en", "We deliver 7 days a week, within 3 days.", ["3 days"]),
    ("en", "You may return it until the 14th day after delivery.", ["14th day"]),
    ("de", "Die Kündigung muss bis zum 3. Werktag eines Monats eingehen.", []),
    ("de", "Sie können bis zum 15. eines Monats kündigen.", []),
    ("de", "Sie können innerhalb eines Monats kündigen.", ["eines monats"]),
    ("de", "Wir liefern an 6 Tagen pro Woche.", []),
])  # fmt: skip
def test_a_date_or_a_frequency_is_no_period(language, example, expected):
    assert read(language, example, "period") == expected


@pytest.mark.parametrize(("language", "example", "expected"), [
    ("en", "4 Canada Square, Leeds", ["leeds"]),
    ("de", "Schweizer Straße 5 in Frankfurt", ["frankfurt"]),
])  # fmt: skip
def test_a_street_is_no_country(language, example, expected):
    assert read(language, example, "country") == expected


@pytest.mark.parametrize(("answer", "stands"), [("Yes, always.", True), ("No.", False), ("Of course not.", False)])
def test_a_question_stands_only_if_the_answer_is_yes(answer, stands):
    question = "Is shipping free over $50?"
    assert passages(terms_of(f"{question}\n{answer}", "en"))[0].only_asks != stands
    assert read("en", f"{question} ▸ {answer}", "money") == ["$50"] * stands


@pytest.mark.parametrize(("language", "text", "expected"), [
    ("en", "Shipping costs from _.", True),
    ("en", "Shipping costs _-£8.", True),
    ("en", "Shipping costs between $5 and _.", True),
    ("en", "Delivery takes at least _.", True),
    ("en", "Shipping costs _ per order.", False),
    ("en", "Delivery takes up to _.", False),
    ("de", "Der Versand kostet 3,90 bis _.", True),
    ("de", "Der Versand kostet _ pro kg.", True),
    ("de", "Der Versand kostet _ bis 49,99 € Bestellwert.", False),
    ("de", "Der Versand kostet pauschal _.", False),
])  # fmt: skip
def test_a_bound_or_a_rate_is_open_ended(language, text, expected):
    assert is_open_ended(*folded(text).split("_"), language) == expected
