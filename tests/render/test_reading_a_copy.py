"""A copy holds all that was read, and reads back as its source. The pinned files must open in every later release."""

import json
from random import Random

import pytest
from lxml import html
from msgspec import convert
from msgspec.structs import replace
from support import random_terms
from support.copies import FIXTURES, copy_html, placeless, sources_of

from klausel.analysis import analyze
from klausel.checkout.merge import merge
from klausel.formats import ink, read_bytes
from klausel.formats.html import build_tree
from klausel.formats.page import clean
from klausel.formats.unread import unread_pages
from klausel.limits import UnreadableInputError
from klausel.render.saved_copy import CopyRequest, saved_copy
from klausel.report import Report
from klausel.segment.typesetting import set_lines

AGB, FORMAT_2 = ((FIXTURES / name).read_text(encoding="utf-8") for name in ("agb.html", "format-2.html"))


@pytest.fixture(scope="module")
def read(models):
    return lambda text, **options: analyze(read_bytes(text.encode()), models, **options)


def shops_words(copy):
    """Without the numbers that a list drew, which are no text of the page either."""
    return " ".join(html.fromstring(copy).xpath("//*[@class='wording']//text()[not(parent::span)]")).split()


def test_it_holds_every_word_in_order_and_no_other(read):
    assert shops_words(copy_html(read(AGB))) == " ".join(html.fromstring(AGB).xpath("//main//text()")).split()


def test_tables_and_lists_are_drawn_again(read):
    page = html.fromstring(copy_html(read(AGB)))
    rows = [[(cell.text_content(), cell.get("colspan")) for cell in row] for row in page.xpath("//article//tr")]
    assert rows[0] == [("Land", None), ("Paket", None), ("Express", None)]
    assert rows[2:] == [
        [("Österreich", None), ("9,90 €", None), ("", None)],
        [("Schweiz", None), ("auf Anfrage", "2")],
    ]
    assert page.xpath("//*[@id='clause-1']/span/text()") == ["2."]


@pytest.mark.parametrize("seed", range(25))
def test_random_documents_read_back_as_they_were(read, seed):
    random = Random(seed)
    texts = [random_terms.written(random_terms.sections(random, 3), random) for _ in range(random.randint(1, 3))]
    reports = [read(text.decode(), force=True) for text in texts]
    reports[-1] = replace(reports[-1], unread=(unread_pages([seed], "scanned"),))
    report = merge(reports).report if reports[1:] else reports[0]
    assert placeless(read(copy_html(report))) == placeless(report)


def test_a_span_counts_the_copys_own_text(read):
    copy = copy_html(read(AGB))
    source, clause = ink(clean(build_tree(copy).root.text())), read(copy).clauses[-2]
    assert source[slice(*clause.span)] == ink(clause.text)


def test_the_shoppers_details_stay_out(read):
    mail = (FIXTURES.parent / "cases" / "mail-greeting.eml").read_text(encoding="utf-8")
    copy = copy_html(read(mail), "https://erika:pw@shop.test/order/4711/terms?token=s3cret&mail=erika%40x.test#4711")
    assert "Erika" in mail and "Geltungsbereich" in copy and "https://shop.test/order/…/terms?…" in copy
    assert [word for word in ("erika", "muster", "4711", "s3cret") if word in copy.lower()] == []


def test_format_2_opens(read):
    report = read(FORMAT_2)
    assert [(one.count, one.language, one.dated.date) for one in report.documents] == [
        (12, "de", "2026-06"),
        (2, "en", "2026-05-03"),
    ]
    assert [(part.what, part.detail) for part in report.unread] == [("document", "Shipping"), ("pages", "2")]
    assert shops_words(copy_html(report)) == shops_words(FORMAT_2)
    assert (report.clauses[1].citation, report.clauses[1].heading) == ("§ 1 (2)", "§ 1 Geltungsbereich")
    assert report.clauses[7].text == "Land: Schweiz | Paket / Express: auf Anfrage"
    assert ("withdrawal_days", 30) in {(fact.id, fact.value) for fact in report.facts}


def test_format_1_gives_all_its_clauses(read):
    copy = (FIXTURES / "format-1.html").read_text(encoding="utf-8")
    held = [element.text_content() for element in html.fromstring(copy).xpath("//*[@class='wording']")]
    assert len(held) == 8 and [clause.text for clause in read(copy).clauses] == held


def test_a_report_of_the_first_release_can_be_kept(read):
    report = convert(json.loads((FIXTURES / "report-0.1.0.json").read_text(encoding="utf-8")), Report)
    kept = read(saved_copy(CopyRequest(report, sources_of(report), "de")).html)
    assert [(one.heading, one.text) for one in kept.clauses] == [(one.heading, one.text) for one in report.clauses]
    assert "§ 4 Widerrufsrecht" in [line.text for line in set_lines(kept.clauses)]


def test_what_is_read_is_what_a_person_sees(read):
    edited = FORMAT_2.replace("binnen 30", "binnen 14").replace("<h4", "<p>Kein Umtausch.</p><h4", 1)
    texts = [clause.text for clause in read(edited).clauses]
    assert texts[0] == "Kein Umtausch." and any("binnen 14 Tagen" in text for text in texts)


def test_a_copy_that_is_cut_short_says_so(read):
    report = read(FORMAT_2[: FORMAT_2.index("Offensichtliche")])
    assert report.clauses and report.unread[-1].reason == "cut_short"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('klausel-copy="2"', 'klausel-copy="3"', "newer Klausel"), ('document="{', 'document="', "damaged")],
)
def test_one_that_cannot_be_read_names_the_cause(read, old, new, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        read(FORMAT_2.replace(old, new))


def test_a_letter_does_not_take_the_title_and_the_date_above_a_table_of_contents_along(read):
    letter, terms = "Kundennummer: 4711\n\n", "\n\n".join(html.fromstring(AGB).find(".//main").itertext())
    assert shops_words(copy_html(read(letter + terms))) == shops_words(copy_html(read(terms)))


ADDRESS = "<p>Erika Musterfrau<br>Lindenweg 7<br>12345 Berlin</p>"


@pytest.mark.parametrize(
    ("before", "details"),
    [
        ("<h1>", f"<h1>Bestellung prüfen</h1>{ADDRESS}<p>Visa **** 4242</p>"),
        ("<h1>", f"{ADDRESS}<p>Sehr geehrte Frau Musterfrau,</p><p>anbei erhalten Sie unsere Bedingungen.</p>"),
        ("<p>Stand", "<p>Hallo Erika Musterfrau, bitte lesen Sie unsere Bedingungen.</p>"),
        ("<p>Stand", "<p>Akzeptiert von Erika Musterfrau am 02.01.2027 um 12:00 Uhr.</p>"),
        ("</main>", "<p>Sie haben diesen Bedingungen am 2.1.2027 als Erika Musterfrau zugestimmt.</p>"),
        ("</main>", "<p>Wir buchen von Ihrem Konto DE89 3704 0044 0532 0130 00 (Erika Musterfrau) ab.</p>"),
        ("</main>", "<p>Sie sind angemeldet als Erika Musterfrau.</p>"),
        ("</main>", "<p>Lieferung an: Erika Musterfrau, Lindenweg 7, 12345 Berlin</p>"),
        ("</main>", f"<h3>Rechnungs- und Lieferadresse</h3>{ADDRESS}"),
        ("</main>", f"<h3>Billing and shipping address</h3>{ADDRESS}<p>Signed in as Erika Musterfrau</p>"),
    ],
)
def test_a_copy_has_the_shops_words_and_none_of_the_shoppers(read, before, details):
    assert shops_words(copy_html(read(AGB.replace(before, details + before)))) == shops_words(copy_html(read(AGB)))


@pytest.mark.parametrize(
    "term",
    [
        "Überweisen Sie den Betrag von Ihrem Konto auf DE02 1203 0000 0000 2020 51.",
        "Sie haben die Änderung am 30. Tag nach Zugang akzeptiert, wenn Sie nicht widersprechen.",
    ],
)
def test_a_term_that_resembles_the_shoppers_details_stays(read, term):
    assert any(term in clause.text for clause in read(AGB.replace("</main>", f"<p>{term}</p></main>")).clauses)
