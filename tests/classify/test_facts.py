"""The shipped model on short terms of our own."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.clauses import terms_of
from support.wordings import faults, wordings_with_facts

from klausel.analysis import analyze
from klausel.classify.facts import FactModel
from klausel.formats import read_html, read_text
from klausel.inference.weights import ModelError, save_arrays
from klausel.lang.folding import respelt
from klausel.segment.terms import Terms

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def find(models):
    return lambda language, example, **options: models.facts.find(terms_of(example, language), **options)


@pytest.fixture
def values(find):
    def values_of(language, example, name):
        return [(fact.value, fact.limited) for fact in find(language, example) if fact.id == name]

    return values_of


@pytest.mark.parametrize("respell", [str, respelt])
@pytest.mark.parametrize("wording", wordings_with_facts(FIXTURES / "cases" / "wordings.jsonl"), ids=lambda w: w["text"])
def test_wording(models, wording, respell):
    assert faults(wording, models, respell) == {}


def test_nearly_all_other_wordings_are_right_and_few_are_wrong(models):
    wordings = wordings_with_facts(FIXTURES / "facts" / "wordings.jsonl")
    failed = {wording["text"]: found for wording in wordings if (found := faults(wording, models))}
    wrong = [text for text, found in failed.items() if "wrong" in found.values()]
    assert len(failed) <= 0.08 * len(wordings), failed
    assert len(wrong) <= 0.03 * len(wordings), wrong


@pytest.mark.parametrize(("language", "example", "name", "unit", "german", "english"), [
    ("de", "Die Lieferzeit beträgt 2 bis 4 Werktage.", "delivery_days", "working_days",
     "2–4 Werktage", "2–4 working days"),
    ("de", "Wir versenden innerhalb von 24 Stunden.", "dispatch_days", "days", "24 Stunden", "Within 24 hours"),
    ("de", "Die Widerrufsfrist beträgt einen Monat.", "withdrawal_days", "days", "1 Monat", "1 month"),
    ("de", "Es besteht kein Widerrufsrecht.", "withdrawal_days", "days",
     "Kein Widerrufsrecht", "No right of withdrawal"),
    ("de", "Die Gewährleistungsfrist beträgt zwei Jahre.", "warranty_months", "months", "2 Jahre", "2 years"),
    ("de", "Ab 39,90 € liefern wir versandkostenfrei.", "free_shipping_from", "EUR", "Ab 39,90 €", "From €39.90"),
    ("de", "Die Versandkosten betragen CHF 7.–.", "shipping_cost", "CHF", "7 CHF", "CHF 7"),
    ("de", "Die Anzahlung beträgt 20 Prozent.", "deposit_percent", "percent", "20 %", "20%"),
    ("en", "Orders over $1,500 ship free.", "free_shipping_from", "$", "Ab 1.500 $", "From $1,500"),
    ("en", "You pay the return postage.", "return_costs", None, "Zahlen Sie", "You pay"),
    ("en", "Austrian law applies.", "governing_law", None, "Österreich", "Austria"),
    ("en", "You can pay by direct debit or PayPal.", "payment_methods", None,
     "Lastschrift, PayPal", "Direct debit, PayPal"),
    ("en", "You can cancel your subscription at any time.", "notice_days", "days", "Jederzeit kündbar", "Any time"),
    ("en", "Your subscription does not renew automatically.", "auto_renewal", None,
     "Endet von selbst", "Ends by itself"),
    ("en", "You can cancel for free up to 2 days before arrival.", "free_cancellation_hours", "hours",
     "Bis 2 Tage vorher", "Up to 2 days before"),
])  # fmt: skip
def test_display_keeps_the_shops_unit_in_both_languages(find, language, example, name, unit, german, english):
    [fact] = (fact for fact in find(language, example) if fact.id == name)
    assert (fact.unit, fact.display) == (unit, {"de": german, "en": english})


def test_a_fact_points_at_its_sentence(models):
    terms = terms_of("Wir liefern mit DHL. ¶ Schöne Grüße 🎁. Die Lieferzeit beträgt 2 Wochen. Danke.", "de")
    [fact] = models.facts.find(terms)
    assert terms.clauses[fact.clause].text[fact.start : fact.end] == "Die Lieferzeit beträgt 2 Wochen."


def test_a_contradiction_gives_the_first_value_and_the_other_place(find):
    periods = "14 Tage", "zwei Wochen", "30 Tage"
    [fact] = find("de", "¶".join(f"Widerruf ▸ Die Widerrufsfrist beträgt {period}." for period in periods))
    assert (fact.value, [(other.value, other.clause) for other in fact.conflicts]) == (14, [(30, 2)])


def test_two_values_for_two_cases_are_two_limited_facts(values):
    example = "Laufzeit ▸ Sie wählen eine Mindestlaufzeit von 6 oder 24 Monaten."
    assert values("de", example, "minimum_term_months") == [(6, True), (24, True)]


@pytest.mark.parametrize(("language", "example", "name", "expected"), [
    ("en", "Shipping ▸ Shipping costs from £3.50, depending on weight.", "shipping_cost", [(3.5, True)]),
    ("de", "Versand ▸ Die Versandkosten betragen 1,50 € pro kg.", "shipping_cost", [(1.5, True)]),
    ("en", "Delivery ▸ Delivery takes from 5 days to 3 weeks.", "delivery_days", [(21, False)]),
])  # fmt: skip
def test_a_value_that_is_not_the_whole_answer_is_limited(values, language, example, name, expected):
    assert values(language, example, name) == expected


@pytest.mark.parametrize(("law", "expected"), [("deutsches", [5]), ("österreichisches", [2]), ("Schweizer", [])])
def test_only_the_sellers_home_country_counts(values, law, expected):
    times = "Lieferung ▸ Die Lieferzeit beträgt nach Deutschland 5 Tage, nach Österreich 2 Tage."
    found = values("de", f"{times} ¶ Recht ▸ Es gilt {law} Recht.", "delivery_days")
    assert [value for value, _ in found] == expected


@pytest.mark.parametrize(("language", "example", "expected"), [
    ("de", "Versand ▸ Land: Deutschland | Kosten: 4,90 € | Lieferzeit: 2–3 Werktage\n"
           "Land: Frankreich | Kosten: 13,90 € | Lieferzeit: 4–6 Werktage ¶ Recht ▸ Es gilt deutsches Recht.",
     {"delivery_days": 3, "shipping_cost": 4.9, "governing_law": "DE"}),
    ("de", "Lieferzeiten ▸ Deutschland\n1–3 Werktage\nÜbrige EU\n7 Werktage", {"delivery_days": 3}),
    ("de", "Wie lange dauert der Versand? ▸ Meistens 2 bis 3 Werktage.", {"delivery_days": 3}),
    ("de", "Expressversand ▸ Die Lieferzeit beträgt 1 Werktag.", {}),
    ("de", "Google Pay ▸ Dafür brauchen Sie ein Konto bei Google.", {"payment_methods": ("google_pay",)}),
    ("en", "Delivery ▸ Next day £6.95\nStandard (3-5 working days) £2.95\nFree over £40",
     {"delivery_days": 5, "shipping_cost": 2.95, "free_shipping_from": 40}),
    ("en", "FAQ ▸ How long does shipping take?\nUsually 5–7 business days.\nDo you offer free shipping?\nNo.",
     {"delivery_days": 7}),
    ("en", "International shipping ▸ Delivery takes 2-3 weeks.", {}),
])  # fmt: skip
def test_a_line_is_read_under_its_heading_caption_or_question(find, language, example, expected):
    assert {fact.id: fact.value for fact in find(language, example)} == expected


def test_a_sentence_for_businesses_gives_no_fact(models):
    [clause] = terms_of("Die Lieferzeit beträgt 3 Tage. Es gilt deutsches Recht.", "de").clauses
    marked = replace(clause, sentences=(clause.sentences[0], replace(clause.sentences[1], business_only=True)))
    assert [fact.id for fact in models.facts.find(Terms([marked], "de"))] == ["delivery_days"]


def test_evidence_is_given_only_when_asked_for(find):
    example = "Die Gewährleistungsfrist beträgt bei uns zwei Jahre."
    assert find("de", example)[0].evidence == ()
    score, words, read = find("de", example, explain=True)[0].evidence
    assert float(score.removeprefix("model ")) > 0.7
    assert words.startswith("words: gewaehrleistungsfrist")
    assert read == 'read "zwei jahre" as 24'


def test_a_quoted_lead_in_comes_with_its_list(models):
    listed = "Das Widerrufsrecht besteht nicht bei:\n- Maßanfertigungen,\n- entsiegelten Hygieneartikeln."
    report = analyze(read_text(listed), models, force=True)
    [fact] = report.facts
    quote = report.clauses[fact.clause].text[fact.start : fact.end]
    assert (fact.id, quote.split()[-1]) == ("not_returnable", "Hygieneartikeln.")


@pytest.mark.parametrize(("heading", "limited"), [("Cancelling", False), ("Terms for residents of Israel", True)])
def test_what_holds_for_one_countrys_residents_is_limited(models, heading, limited):
    page = read_html(f"<h1>Terms</h1><h2>{heading}</h2><p>Your subscription renews automatically until you cancel it.")
    facts = analyze(page, models, force=True).facts
    assert [fact.limited for fact in facts if fact.id == "auto_renewal"] == [limited]


def test_another_models_file_is_refused_by_name(tmp_path):
    save_arrays(tmp_path / "facts.npz", {}, version=2)
    with pytest.raises(ModelError, match=r"facts\.npz is not a model of key facts"):
        FactModel.load(tmp_path)


PIECES = "0 1 14 999999 ٣ , . - ( ) : ? | % € $ İ ß ein a Tage days Wochen bis to or ab over Lieferzeit Widerrufsfrist "
PIECES += "versandkostenfrei free shipping monthly PayPal Überweisung deutsches Recht gilt beträgt ¶ ▸"
soup = st.lists(st.sampled_from([*PIECES.split(), *" " * 15, "\n"]) | st.characters(), max_size=60).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(["de", "en"]), soup)
def test_any_text_gives_facts_that_point_at_sentences(models, language, text):
    terms = terms_of(text, language)
    for fact in models.facts.find(terms, explain=True):
        sentences = terms.clauses[fact.clause].sentences
        assert fact.start in [at.start for at in sentences]
        assert fact.end in [at.end for at in sentences if at.start >= fact.start]
