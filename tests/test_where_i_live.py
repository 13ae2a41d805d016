"""The whole analysis: whose law is taken to apply, and what changes once the shopper's country is known."""

import json
from pathlib import Path

import pytest

from klausel.analysis import analyze
from klausel.formats import read_text

CASES = Path(__file__).parent / "fixtures" / "cases"
WORDINGS = [json.loads(line) for line in (CASES / "wordings.jsonl").read_text("utf-8").splitlines()]

IRISH = (
    "Law\n\nThese terms are governed by the laws of Ireland.\n\n"
    "Courts\n\nThe courts of Ireland have exclusive jurisdiction over all disputes."
)
TEXAN = (
    "Law\n\nThese terms are governed by the laws of the State of Texas.\n\n"
    "Courts\n\nYou submit to the exclusive jurisdiction of the courts located in Austin, Texas."
)
AUSTRIAN = "Recht\n\nEs gilt österreichisches Recht.\n\nGerichtsstand\n\nAusschließlicher Gerichtsstand ist Leoben."
GERMAN = "Recht\n\nEs gilt deutsches Recht.\n\nGerichtsstand\n\nAusschließlicher Gerichtsstand ist Hamburg."
ARBITRATION = "All disputes must be resolved by final and binding arbitration instead of in court."


@pytest.fixture
def clauses_of(models):
    return lambda text, country=None: analyze(read_text(text), models, force=True, country=country).clauses


@pytest.fixture
def flags_of(clauses_of):
    return lambda *arguments: {flag.id: flag for clause in clauses_of(*arguments) for flag in clause.flags}


@pytest.mark.parametrize(("text", "country", "kinds"), [
    (IRISH, None, {"forced_court"}),
    (IRISH, "IE", set()),
    (IRISH, "GB", {"forced_court", "foreign_law"}),
    (AUSTRIAN, "AT", set()),
    (AUSTRIAN, "DE", {"forced_court", "foreign_law"}),
    (GERMAN, "DE", {"forced_court"}),
    (TEXAN, "US", {"forced_court"}),
])  # fmt: skip
def test_ones_own_law_and_courts_are_no_flag_unless_the_court_can_be_far_away(flags_of, text, country, kinds):
    assert set(flags_of(text, country)) == kinds


def test_foreign_law_marks_the_sentence_that_chooses_it(clauses_of):
    [clause] = clauses_of("We are glad that you are here. These terms are governed by the laws of Ireland.", "AT")
    assert [clause.text[flag.start : flag.end] for flag in clause.flags] == [clause.text.partition(". ")[2]]


@pytest.mark.parametrize(("more", "country", "statute"), [
    ("", None, None),
    ("Wir liefern nach Deutschland und Österreich.", None, None),
    ("Es gilt deutsches Recht. Wir liefern auch nach Österreich.", None, "§ 355 Abs. 2 BGB"),
    ("Es gilt österreichisches Recht.", "DE", "§ 11 FAGG"),
    ("Es gilt schweizerisches Recht.", None, None),
    ("Ihr Vertragspartner ist die Muster GmbH, Am Markt 1, 20095 Hamburg, Deutschland.", None, "§ 355 Abs. 2 BGB"),
    ("Ihr Vertragspartner ist die Muster GmbH, Am Markt 1, 20095 Hamburg, Deutschland.", "AT", None),
    ("Senden Sie Pakete an: Lager Nord GmbH, Am Markt 1, 20095 Hamburg, Deutschland.", None, None),
])  # fmt: skip
def test_a_statute_needs_a_plain_choice_of_law_or_a_plain_seat(flags_of, more, country, statute):
    text = f"Widerruf\n\nSie können den Vertrag binnen 5 Tagen widerrufen.\n\nSonstiges\n\n{more}"
    assert flags_of(text, country)["short_withdrawal"].statute == statute


@pytest.mark.parametrize(("country", "is_flagged"), [(None, True), ("US", True), ("IE", False)])
def test_a_section_for_residents_of_another_country_keeps_its_flags_only_for_them(clauses_of, country, is_flagged):
    [clause] = clauses_of(f"Additional terms for California residents\n\n{ARBITRATION}", country)
    assert (clause.residents_of, bool(clause.flags)) == (("US",), is_flagged)


def test_a_pound_sign_cites_no_british_statute(flags_of):
    text = "Returns\n\nYou may return goods only within seven days of delivery. Postage costs £3."
    assert flags_of(text)["short_withdrawal"].statute is None


@pytest.mark.parametrize("case", [case for case in WORDINGS if case.get("no_statute")], ids=lambda c: c["text"][:30])
def test_a_mention_of_a_country_or_another_kind_of_contract_cites_nothing(flags_of, case):
    assert [flag.statute for flag in flags_of(case["text"]).values() if flag.statute] == []
