import pytest

from klausel.lang import LANGUAGES, language_data
from klausel.lang.folding import folded
from klausel.rules.names import countries, payment_methods, places


@pytest.mark.parametrize(("language", "text", "expected"), [
    ("de", "Hauptstraße 3, 24103 Kiel", {"DE"}),
    ("de", "A-8010 Graz, ATU12345678", {"AT"}),
    ("de", "12 rue Verte, 69001 Lyon", {"FR"}),
    ("de", "Via Roma 1, 39012 Meran, Italien", {"IT"}),
    ("de", "Artikelnummer 123456 und 12.500 Euro", set()),
    ("en", "4 Mill Lane, York YO1 7HH", {"GB"}),
    ("en", "Austin, TX 78701", {"US"}),
    ("en", "London, Ontario", {"CA"}),
    ("en", "New South Wales", {"AU"}),
    ("en", "Northern Ireland", {"GB"}),
    ("en", "A New England company based in Manchester, NH.", {"US"}),
    ("en", "If you are a US resident", {"US"}),
    ("en", "Arbitration (US only)", {"US"}),
    ("en", "the laws of Jersey", {"JE"}),
    ("en", "New Jersey law", {"US"}),
    ("en", "a cotton jersey for us customers", set()),
    ("en", "Write to us or call", set()),
])  # fmt: skip
def test_an_address_gives_its_country(language, text, expected):
    assert {name.id for name in places(folded(text), language)} == expected


def test_a_town_is_no_name_of_a_country():
    assert [name.id for name in countries(folded("Von Wien in die Schweiz"), "de")] == ["CH"]


@pytest.mark.parametrize(("language", "text", "expected"), [
    ("de", "Sofort-Überweisung, EC-Karte oder bar", ["sofort", "card", "cash"]),
    ("de", "per Überweisung", ["invoice", "prepayment"]),
    ("de", "zahlbar und lieferbar", []),
    ("en", "cash on delivery or Apple/Google Pay", ["cash_on_delivery", "apple_pay", "google_pay"]),
])  # fmt: skip
def test_the_longest_name_of_a_way_to_pay_counts(language, text, expected):
    assert [name.id for name in payment_methods(folded(text), language)] == expected


@pytest.mark.parametrize("concern", ["countries", "payment_methods"])
def test_what_is_read_in_one_language_can_be_shown_in_every_other(concern):
    assert len({frozenset(language_data(language, concern)) for language in LANGUAGES}) == 1
