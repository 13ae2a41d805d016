import pytest
from msgspec.structs import replace

from klausel.checkout.merge import merge
from klausel.report import Clause, Dated, Fact, Flag, Report, Unread

SELLER = "Diese Bedingungen gelten für alle Bestellungen bei der {} GmbH, die Verbraucher im Onlineshop aufgeben."
TEXTS = (
    SELLER.format("Möwe"),
    "Die Lieferzeit beträgt drei Werktage ab dem Eingang Ihrer Zahlung auf unserem Konto.",
    "Die Ware bleibt bis zur vollständigen Bezahlung des Kaufpreises unser Eigentum.",
    "Wir haften unbeschränkt für Vorsatz und grobe Fahrlässigkeit sowie für Schäden an Leib und Leben.",
)
SHIPPING = "Wir verschicken jeden Tee mit der Post, und zwar immer am Dienstag."


def report(*texts, **fields):
    return Report(True, "de", clauses=tuple(Clause("", text) for text in texts), **fields)


def days(value, clause=0, **fields):
    return Fact("delivery_days", value, clause, 0, 5, {}, **fields)


def values(*facts):
    reports = [report(text, facts=(fact,)) for text, fact in zip(TEXTS, facts, strict=False)]
    return [(fact.value, [other.value for other in fact.conflicts]) for fact in merge(reports).report.facts]


def test_clauses_are_joined_and_facts_follow_them():
    merged = merge([report(*TEXTS), report(SHIPPING, "Sonst.", facts=(days(9, conflicts=(days(7, 1),)),))])
    assert [part.clauses for part in merged.parts] == [(0, 1, 2, 3), (4, 5)]
    [fact] = merged.report.facts
    assert merged.report.clauses[fact.clause].text == SHIPPING
    assert fact.conflicts[0].clause == 5


def test_the_first_value_stands_and_each_other_one_is_a_conflict_once():
    assert values(days(3), days(9), days(3), days(9)) == [(3, [9])]
    assert values(days(3, unit="days"), days(3, unit="working_days")) == [(3, [3])]


def test_values_for_different_cases_do_not_conflict():
    assert values(days(3, limited=True), days(9, limited=True), days(3, limited=True)) == [(3, []), (9, [])]
    assert values(days(1, limited=True), days(3), days(3, limited=True)) == [(3, []), (1, [])]


def test_lists_add_up():
    assert values(days(("paypal",)), days(("invoice",))) == [(("paypal", "invoice"), [])]


@pytest.mark.parametrize(
    ("texts", "places"),
    [
        (TEXTS, (0, 1, 2, 3)),
        (TEXTS[1:3], (1, 2)),
        ((TEXTS[0], f"{TEXTS[1]}\n{TEXTS[2]}", TEXTS[3]), (0, None, 3)),
        (("Ihr Warenkorb ist noch leer.", *TEXTS, "Schließen"), (None, 0, 1, 2, 3, None)),
    ],
)
def test_a_copy_counts_once(texts, places):
    merged = merge([report(*TEXTS), report(*texts)])
    assert len(merged.report.clauses) == len(TEXTS)
    assert (merged.parts[1].repeats, merged.parts[1].clauses) == (True, places)


@pytest.mark.parametrize(
    "other",
    [
        report(SELLER.format("Lerche"), *TEXTS[1:]),
        report(*TEXTS[:2], SHIPPING, *TEXTS[2:]),
        report(*TEXTS, "Lieferung in 9 Tagen.", facts=(days(9, 4),)),
        replace(
            report(), clauses=(*report(*TEXTS).clauses, Clause("", "Kein Umtausch.", flags=(Flag("x", "", 0, 4),)))
        ),
    ],
)
def test_a_text_that_says_anything_else_is_no_copy(other):
    assert not merge([report(*TEXTS), other]).parts[1].repeats


def test_a_text_that_is_only_looked_up_is_never_added():
    merged = merge([report(*TEXTS)], copies=[report(SHIPPING, TEXTS[2], facts=(days(9),))])
    assert (len(merged.report.clauses), merged.report.facts, merged.parts[1].clauses) == (4, (), (None, 2))


def test_the_terms_give_date_and_audience_and_nothing_unread_is_lost():
    scanned = Unread("pages", "2", "scanned")
    terms = report(*TEXTS, audience="businesses")
    shipping = report(SHIPPING, dated=Dated("Stand: 2020", "2020"), unread=(scanned,), facts=(days(9),))
    merged = merge([terms, shipping]).report
    assert (merged.dated, merged.audience, merged.unread) == (None, "businesses", (scanned,))


def test_a_fact_that_another_document_states_is_not_missing():
    terms = report(*TEXTS, facts=(Fact("shipping_cost", 4, 0, 0, 5, {}),))

    def missing(*reports):
        return [fact for group in merge(reports).report.fact_groups for fact in group.missing]

    assert "delivery_days" in missing(terms)
    assert "delivery_days" not in missing(terms, report(SHIPPING, facts=(days(9),)))
