import json
import re
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import ValidationError, convert
from msgspec.structs import replace
from support.copies import FIXTURES, copy_html, places
from support.sample_terms import NOT_TERMS

from klausel.analysis import analyze
from klausel.checkout.merge import merge
from klausel.compare import compare
from klausel.compare.comparison import Verdict
from klausel.formats import read_bytes
from klausel.formats.unread import unread_pages
from klausel.render.report_json import report_json
from klausel.report import Clause, Fact, Flag, Report

AGB, RETURNS = ((FIXTURES / name).read_text(encoding="utf-8") for name in ("agb.html", "returns.txt"))
FORMS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


@pytest.fixture(scope="module")
def merged(read):
    return merge([read(AGB), read(RETURNS)]).report


def edited(*replacements):
    text = AGB
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def shown(comparison):
    return ["".join(FORMS[piece.kind].format(piece.text) for piece in change.pieces) for change in comparison.changes]


def plain(*texts, **fields):
    return Report(True, "en", clauses=tuple(Clause("", text) for text in texts), **fields)


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("binnen 30", "binnen 14", "binnen [-30-]{+14+} Tagen"),
        ("bleiben davon", "bleiben nicht davon", "bleiben {+nicht+} davon"),
        ("§ 3 Lieferung", "§ 3 Lieferung in 9 Länder", "Lieferung {+in 9 Länder+}"),
        ("<td>4,90", "<td>49,0", "Land: Deutschland | Paket: [-4,90-]{+49,0+} €"),
        ("<th>Express", "<th>Express (24 h)", "Express {+(24 h)+}"),
        ("Juni 2026", "Juni 2027", "Stand: Juni [-2026-]{+2027+}"),
        (">Widerrufsrecht</a>", ">Widerrufsrecht 2</a>", "Widerrufsrecht {+2+}"),
        ("Hafenweg 3", "Hafenweg 4", "Hafenweg [-3-]{+4+}"),
        ("Es gilt das gesetzliche Mängelhaftungsrecht. ", "", "[-Es gilt das gesetzliche Mängelhaftungsrecht. -]"),
        ("Bestellungen, die", "Bestellungen die", "Bestellungen[-,-] die"),
        ("aus § 4 und", "aus § 5 und", "§ [-4-]{+5+} und"),
    ],
)
def test_the_changed_words_are_marked(compared, old, new, marked):
    [change] = shown(compared(AGB, edited(old, new)))
    assert marked in change


@pytest.mark.parametrize(
    "replacements",
    [
        ("Onlineshop", "Online-Shop", "Umsatzsteuer", "Umsatz-<br>steuer"),
        ("Teestube Nordlicht GmbH auf", "„Teestube Nordlicht GmbH“ auf"),
        ("<ul><li>Vorkasse</li><li>Kreditkarte</li><li>PayPal</li></ul>", "<p>Vorkasse, Kreditkarte, PayPal.</p>"),
        ("<li>Vorkasse</li><li>Kreditkarte</li>", "<li>Kreditkarte</li><li>Vorkasse</li>"),
        (AGB[AGB.index("<ul><li><a") : AGB.index("<h2>Teil A")], ""),
        ("<h3>§ 5", '<p><a href="#">Nach oben</a></p><h3>§ 5'),
        ("Gewährleistung</h3>", "GEWÄHRLEISTUNG:</h3>"),
        ("</p>\n<p>(2) Sie", " (2) Sie"),
        ("<li>Vorkasse</li><li>Kreditkarte</li>", "<p>➢ Vorkasse</p><p>\uf0b7 Kreditkarte</p><p>+++++</p>"),
        ("<h2>Teil A", "<h2>Schlussbestimmungen</h2><h2>Teil A"),
        ("Onlineshop", "&lt;&lt;Onlineshop&gt;&gt;"),
        ("<p>(1) Alle", "<p>A.1 Alle", "<p>(2) Sie", "<p>A.2 Sie"),
    ],
)
def test_what_only_looks_different_is_no_change(compared, replacements):
    for pair in ((AGB, edited(*replacements)), (edited(*replacements), AGB)):
        assert shown(compared(*pair)) == []


def test_a_reference_may_follow_a_renumbering_unless_it_cites_a_law(compared):
    shifted = ("§ 6 ", "§ 7 ", "§ 5 ", "§ 6 ", "§ 4 ", "§ 5 ")
    assert shown(compared(AGB, edited(*shifted))) == []
    citing_law = ("§ 13 BGB", "§ 4 BGB")
    [change] = shown(compared(edited(*citing_law), edited(*citing_law, *shifted)))
    assert "aus § 5 und aus § [-4-]{+5+} BGB" in change


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["1. One.", "2. Two.", "3. Until\n2. January."], ["1. One.", "2. Two.", "3. Until\n3. January."]),
        (["1.1 Fees:", "1.2 € each"], ["1.1 Fees:", "1.3 € each"]),
        (["(1) One.", "(2) Within two\n(2) days."], ["(1) One.", "(2) Within two\n(3) days."]),
        (["§ 355 BGB applies."], ["§ 356 BGB applies."]),
        (["It takes 3–5 days."], ["It takes 35 days."]),
        (["We credit 5 €."], ["We credit -5 €."]),
        (["Credit: 5 €"], ["Credit: -5 €"]),
        (["We credit 5 €."], ["We credit 5 $."]),
        (["2 Teas: 5 %", "3 Teas: 7 %", "4 Teas: 9 %"], ["3 Teas: 5 %", "4 Teas: 7 %", "5 Teas: 9 %"]),
        (["See (a) above."], ["See (b) above."]),
        (["Germany", "3 days", "Austria", "5 days"], ["Germany", "5 days", "Austria", "3 days"]),
        (["You pay for returns.", "We pay for delivery."], ["You pay for delivery.", "We pay for returns."]),
        (
            ["One.", "You pay for all the returns.", "Two.", "Three.", "We pay for each new delivery.", "Four."],
            ["One.", "You pay for each new delivery.", "Four.", "Three.", "We pay for all the returns.", "Two."],
        ),
        (["You may not sell it.", "You may lend it."], ["You may sell it.", "You may not lend it."]),
    ],
)
def test_a_change_that_looks_like_numbering_or_order_is_found(old, new):
    assert compare(plain(*old), plain(*new)).verdict == "changed"


def with_passage(markup):
    return edited("<h3>§ 5", f"{markup}<h3>§ 5")


@pytest.mark.parametrize("reference", ["§ {} gilt", "§ {} Abs. 2 gilt", "§ 3 ({}) gilt", "§ {} BGB gilt"])
def test_a_reference_that_opens_a_clause_is_not_its_number(compared, reference):
    [change] = shown(compared(*(with_passage(f"<p>{reference.format(n)} nicht für Händler.</p>") for n in (1, 2))))
    assert "[-1-]{+2+}" in change


def test_an_item_that_moves_to_another_list_is_a_change(compared):
    def lists(first, second, lead_in="Zurückgeben können Sie"):
        return with_passage(f"<p>{lead_in}:</p><ul>{first}</ul><p>Ausgeschlossen sind:</p><ul>{second}</ul>")

    old = lists("<li>Kannen<li>Tassen", "<li>Tee")
    marked = " ".join(shown(compared(old, lists("<li>Tassen", "<li>Tee<li>Kannen"))))
    assert re.findall(r"(\[-|{\+)\s?(\w+)", marked) == [("[-", "Kannen"), ("{+", "Kannen")]
    [reworded] = shown(compared(old, lists("<li>Tassen<li>Kannen", "<li>Tee", "Umtauschen können Sie")))
    assert reworded.count("{+") == 1


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("Für Mitglieder", "Für Gäste", "changed"),
        ("Haftung", "Geschäftskunden", "changed"),
        ("Haftung", "Schäden", "unchanged"),
    ],
)
def test_a_sentence_that_moves_under_a_heading_that_limits_it_is_a_change(compared, first, second, verdict):
    text = f"<h3>{first}</h3><p>Wir packen jede Kanne mit Sorgfalt ein.</p>{{}}<h3>{second}</h3>{{}}"
    moved = "<p>Für Bruch auf dem Transportweg haften wir nicht.</p>"
    assert compared(with_passage(text.format("", moved)), with_passage(text.format(moved, ""))).verdict == verdict


def test_a_section_that_moves_to_the_part_for_other_customers_is_a_change(compared):
    def section(heading):
        return f"<h3>{heading}</h3><p>Zum Punkt {heading} gelten die Regeln aus unserer Preisliste.</p>"

    text = f"<h1>AGB</h1><h2>Für Verbraucher</h2>{section('Versand')}{{}}<h2>Für Händler</h2>{section('Rabatt')}{{}}"
    assert compared(text.format("", section("Haftung")), text.format(section("Haftung"), "")).verdict == "changed"


@pytest.mark.parametrize(("old", "new"), [("5 €<td>", "<td>5 €"), ("✓<td>–", "–<td>✓"), ("●<td>○", "○<td>○")])
def test_a_cell_counts_with_its_column(compared, old, new):
    table = "<table><tr><th>Land<th>Rückgabe<th>Umtausch<tr><td>Polen<td>{}<tr><td>Italien<td>ja<td>ja</table>"
    assert compared(with_passage(table.format(old)), with_passage(table.format(new))).verdict == "changed"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Buy at the Mail website (see it) or call.", "Buy at our shops (website or app) or call."),
        ("We ship all goods to Spain or Italy, by post.", "We ship all goods to Spain, Italy or Malta, by post."),
    ],
)
def test_removed_words_keep_their_spaces(old, new):
    [change] = compare(plain(old), plain(new)).changes
    assert "".join(piece.text for piece in change.pieces if piece.kind != "added") == old


def test_numbers_that_trade_places_between_headings_are_found(compared):
    text = "<h1>Terms</h1><h2>Germany</h2><p>Delivery takes {} days.</p><h2>Spain</h2><p>Delivery takes {} days.</p>"
    changes = shown(compared(text.format(3, 9), text.format(9, 3)))
    assert changes == ["Delivery takes [-3-]{+9+} days.", "Delivery takes [-9-]{+3+} days."]


def test_removed_words_stand_with_the_rest_of_their_sentence():
    old = plain("It is free.", "It is quick.", "Late refunds are at our sole discretion.")
    new = plain("It is free.", "It is quick.", "We sell tea.", "Refunds are at our sole discretion.")
    assert "[-Late -]Refunds are at our sole discretion." in shown(compare(old, new))


def test_a_reworded_heading_is_one_change_beside_a_plain_table_of_contents(compared):
    plain_contents = re.sub(r'<a href="#\d">(.*?)</a>', r"\1", AGB)
    reworded = plain_contents.replace("§ 3 Lieferung", "§ 3 Lieferung im Inland")
    assert shown(compared(plain_contents, reworded)) == ["§ 3 Lieferung {+im Inland+}"]


def test_a_list_within_a_sentence_may_be_counted_otherwise():
    assert not compare(
        plain("You may (a) keep it or (b) send it."), plain("You may (i) keep it or (ii) send it.")
    ).changes


def test_long_texts_are_compared_word_by_word_and_abridged():
    text = " ".join(f"word{n % 900}" for n in range(5_000))
    [change] = shown(compare(plain(f"A {text} 14 {text} B"), plain(f"C {text} 30 {text} D")))
    assert "[-14-]{+30+}" in change and change.count("…") == 2 and len(change) < 1_000


def test_a_fact_and_its_place_in_the_new_text(read):
    new = read(edited("binnen 30", "binnen 14"))
    comparison = compare(read(AGB), new)
    [fact], [change], [mark] = comparison.facts, comparison.changes, comparison.changes[0].marks
    assert (fact.id, fact.display) == ("withdrawal_days", {"de": "30 → 14 Tage", "en": "30 → 14 days"})
    assert (change.topic, new.clauses[mark.clause].text[mark.start : mark.end]) == ("withdrawal", "14")


def test_a_way_to_pay_that_went(compared):
    comparison = compared(AGB, edited("<li>PayPal</li>", ""))
    [fact], [mark] = comparison.facts, comparison.changes[0].marks
    assert mark.end - mark.start == 1
    assert set(fact.old[0].value) - set(fact.new[0].value) == {"paypal"}


def test_a_flag_comes_and_goes_with_its_sentence(compared):
    without = edited(AGB[AGB.index(" Offensichtliche") : AGB.index("</p>\n<h3>§ 6")], "")
    assert ("prompt_notice", "removed") in [(flag.id, flag.kind) for flag in compared(AGB, without).flags]
    assert ("prompt_notice", "added") in [(flag.id, flag.kind) for flag in compared(without, AGB).flags]


def test_what_a_model_reads_otherwise_in_the_same_sentence_is_no_change():
    old = plain("You have 14 days.", "We like tea.", facts=(Fact("withdrawal_days", 14, 0, 0, 17, {"en": "14 days"}),))
    new = plain("You have 14 days.", "We like coffee.", facts=(Fact("return_days", 14, 0, 0, 17, {"en": "14 days"}),))
    flagged = replace(new.clauses[0], flags=(Flag("prompt_notice", "", 0, 17),))
    comparison = compare(old, replace(new, clauses=(flagged, new.clauses[1])))
    assert (len(comparison.changes), comparison.facts, comparison.flags) == (1, (), ())


def test_unread_parts_are_never_unchanged(read):
    comparison = compare(read(AGB), replace(read(AGB), unread=(unread_pages([2], "scanned"),)))
    assert comparison.verdict == "incomplete"
    assert comparison.caveats[0]["en"] == "Later version: Page 2 is a picture and was not read."


def test_without_terms_or_in_two_languages_there_is_no_verdict(read, models):
    none = analyze(read_bytes(NOT_TERMS.encode()), models)
    for old, new in ((none, none), (read(AGB), none), (read(AGB), read(RETURNS))):
        comparison = compare(old, new)
        assert (comparison.verdict, comparison.changes) == ("not_comparable", ()) and comparison.caveats


def test_a_copy_is_compared_as_its_source(read):
    assert compare(read(copy_html(read(AGB))), read(AGB)).verdict == "unchanged"


def test_a_document_that_only_a_checkouts_copy_has_is_set_aside(read, merged):
    comparison = compare(merged, read(AGB))
    assert comparison.verdict == "incomplete" and "“Returns policy”" in comparison.caveats[0]["en"]


def test_what_the_first_release_left_out_is_said_to_be_unknown(read):
    report = convert(json.loads((FIXTURES / "report-0.1.0.json").read_text(encoding="utf-8")), Report)
    for old in (report, read((FIXTURES / "format-1.html").read_bytes())):
        comparison = compare(old, read(edited("binnen 30", "binnen 14")))
        assert "0.1.0" in comparison.caveats[0]["en"] and [fact.id for fact in comparison.facts][:1] == [
            "withdrawal_days"
        ]
        assert not any("Juni 2026" in change for change in shown(comparison))


def test_the_first_releases_repeated_headings_are_no_change(read):
    report = read(edited("<p>(2) Sie", "<h4>Zahlungsarten</h4><p>(2) Sie"))
    assert any(" › " in clause.part for clause in report.clauses)
    old = replace(report, clauses=tuple(replace(clause, layout=()) for clause in report.clauses))
    assert [change for change in shown(compare(old, report)) if "Land" not in change] == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.data(), st.sampled_from([-1, 0, 10**9, "", "\n", "§ 1", []]))
def test_a_damaged_report_gives_a_comparison_or_is_refused(merged, data, value):
    damaged = json.loads(report_json(merged, ""))
    container, key = data.draw(st.sampled_from([at for at in places(damaged) if type(at[0][at[1]]) is type(value)]))
    container[key] = value
    with suppress(ValidationError):  # the route refuses it
        assert compare(merged, convert(damaged, Report)).verdict in get_args(Verdict)
