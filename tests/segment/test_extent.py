"""Inside the terms every passage is a clause, and nothing around them is."""

import json
import re
from pathlib import Path

import pytest
from support import markup
from support.informal_terms import INFORMAL
from support.own_terms import FOREIGN, TERMS

from klausel.formats import ink, read_html, read_text
from klausel.segment.finder import find_terms, read_terms
from klausel.segment.roles import Role

CASES = Path(__file__).parent.parent / "fixtures" / "cases"
WORDINGS = [json.loads(line) for line in (CASES / "wordings.jsonl").read_text(encoding="utf-8").splitlines()]
GERMAN, ENGLISH = markup.article(TERMS["de"], "de"), markup.article(TERMS["en"], "en")
SIDE_BOXES = """<div id="left">
<div><h3>Categories</h3><div><ul><li><a href="/g">Green tea (6)</a><li><a href="/b">Black tea (4)</a></ul></div></div>
<div><h3>Manufacturers</h3><div><form><label>Please select ...</label></form></div></div>
<div><h3>Featured</h3><div><div><a href="/p">Teapot</a><div>$100.00<br>Save: 25% off</div></div></div></div>
<div><h3>Who's Online</h3><div>There currently are 3 guests online.</div></div></div>"""


def pairs(report):
    return [(clause.heading, clause.text) for clause in report.clauses]


def flat(terms, language, title):
    return markup.page(markup.article(terms, language, title), language, title)


def in_sections(terms, language, title):
    body = "".join(
        f"<section><div class=head><h2>{heading}</h2></div><div><div>{markup.paragraphs(clauses)}</div></div></section>"
        for heading, clauses in markup.sections(terms)
    )
    teaser = "<div><div><h4>Newsletter</h4><p>Get 10 % off and hear about new things first.</p></div></div>"
    return markup.page(f"<div><h1>{title}</h1></div><div>{body}</div>", language, title).replace(
        "</main>", f"</main>{teaser}"
    )


def wrapped_one_by_one(terms, language, title):
    page = flat(terms, language, title)
    return re.sub(r"<(p|h2)>.*?</\1>", r"<section><div><div>\g<0></div></div></section>", page, flags=re.DOTALL)


@pytest.mark.parametrize("name", INFORMAL)
@pytest.mark.parametrize("form", [flat, in_sections, wrapped_one_by_one])
def test_terms_that_turn_chatty_are_read_whole(read, name, form):
    language, title, terms = INFORMAL[name]
    report = read(form(terms, language, title))
    assert (report.is_terms, pairs(report)) == (True, terms)


@pytest.mark.parametrize("name", INFORMAL)
def test_and_so_they_are_as_plain_text(models, name):
    _, title, terms = INFORMAL[name]
    parts = [title, *dict.fromkeys(part for clause in terms for part in clause)]
    report = find_terms(read_text("\n\n".join(parts)), models.reader)
    assert report.is_terms
    shown = " ".join(f"{clause.part} {clause.heading} {clause.text}" for clause in report.clauses)
    assert [part for part in parts if part not in shown] == []
    assert all(any(text in clause.text for clause in report.clauses) for _, text in terms)


@pytest.mark.parametrize("heading", ["§ 7 Informationen zum Datenschutz nach der DSGVO", "Datenschutz"])
def test_a_last_section_on_credit_checks_is_a_clause(read, heading):
    text = (
        "Wir übermitteln Ihren Namen und Ihre Anschrift zur Prüfung Ihrer Bonität an eine Auskunftei. "
        "Rechtsgrundlage der Verarbeitung Ihrer personenbezogenen Daten ist Art. 6 Abs. 1 lit. f DSGVO. "
    ) * 7
    assert pairs(read(markup.page(f"{GERMAN}<h2>{heading}</h2><p>{text}</p>", "de")))[-1] == (heading, text.strip())


def test_the_terms_go_on_while_their_numbering_does(read):
    text = "Our oven is called Bertha, and she likes a lie-in on Sundays."
    report = read(markup.page(f"{ENGLISH}<div><div><div>7. Bertha</div><div><p>{text}</p></div></div></div>", "en"))
    assert report.clauses[-1].text.endswith(text)


def test_a_sentence_without_its_full_stop_is_no_heading(read):
    text = (
        "Diese Empfangsbestätigung stellt keine Annahme Ihres Angebots dar, sondern soll Sie nur darüber informieren, "
        "dass Ihre Bestellung bei uns eingegangen ist"
    )
    assert ("§ 2 Vertragsschluss", text) in pairs(read(GERMAN.replace("<p>Mit dem", f"<p>{text}</p><p>Mit dem")))


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("boxes_first", [False, True])
def test_side_boxes_are_no_clauses(read, force, boxes_first):
    terms = TERMS["en"][:3]
    columns = [SIDE_BOXES, f'<div id="centre">{markup.article(terms, "en")}</div>']
    assert pairs(read(markup.page("".join(columns[:: 1 if boxes_first else -1]), "en"), force=force)) == terms


@pytest.mark.parametrize("title", ["Shipping", "Shipping & Returns"])
def test_a_forced_page_on_shipping_is_read_without_the_boxes_on_either_side(read, title):
    terms = [
        ("Shipping", "Parcels leave our shop within two days."),
        ("Shipping", "Postage is £3 for every order, whatever its weight."),
    ]
    centre = f"<div><h1>Shipping</h1><div>{markup.paragraphs([text] for _, text in terms)}</div></div>"
    assert pairs(read(markup.page(SIDE_BOXES + centre + SIDE_BOXES, "en", title), force=True)) == terms


@pytest.mark.parametrize("force", [False, True])
def test_terms_in_a_box_keep_their_first_and_last_clause(read, force):
    texts = [
        "Thanks for choosing our little tea shop.",
        *(text for _, text in TERMS["en"][:3]),
        "Enjoy your tea, and do come again.",
    ]
    box = f"<div class=terms>{markup.paragraphs([text] for text in texts)}</div>"
    form = "<h1>Checkout</h1><div><label>Name</label><label>Town</label></div>"
    page = markup.page(f"<form>{form}<div>{box}<label>I accept</label></div></form>", "en", "Terms")
    assert [clause.text for clause in read(page, force=force).clauses] == texts


@pytest.mark.parametrize("title", ["Allgemeine Geschäftsbedingungen\n\n", ""])
def test_a_pasted_mail_is_read_without_the_shoppers_details(models, title):
    head = "Hallo Erika Musterfrau,\n\nvielen Dank für Ihre Bestellung Nr. 4711.\n\n"
    head += "Lieferadresse:\nErika Musterfrau\nLindenweg 7\n12345 Musterstadt"
    body = markup.hard_wrapped(TERMS["de"], "de").partition("\n\n")[2]
    foot = "Ihre Kundennummer: 4711-08"
    reading = read_terms(read_text(f"{head}\n\n{title}{body}\n\n{foot}"), models.reader, force=True)
    assert pairs(reading.report) == TERMS["de"]
    assert not any(
        word in passage.block.text.lower() for passage in reading.passages for word in ("erika", "4711", "linden")
    )


def test_forced_webmail_gives_the_terms_and_nothing_of_the_inbox(read):
    report = read((CASES / "webmail-order.html").read_text(encoding="utf-8"), force=True)
    assert [clause.citation for clause in report.clauses] == [f"§ {number}" for number in range(1, 11)]


def test_a_greeting_of_the_terms_own_cuts_nothing_away(read):
    opening = ["Liebe Teefreunde,", "Wir verkaufen nur an Volljährige und nur in haushaltsüblichen Mengen."]
    report = read(markup.page(markup.paragraphs([text] for text in opening) + GERMAN.replace("h1>", "b>"), "de"))
    assert report.clauses[-len(TERMS["de"]) - 1].text.endswith(opening[1])


def test_a_forced_checkout_is_read_without_the_shoppers_address(read):
    address = "<h2>Billing Address:</h2><p>Erika Musterfrau<br>Lindenweg 7<br>Miami FL 33101</p>"
    report = read(markup.page(f"{address}<p>We charge your card when the goods are sent.</p>", "en", "Pay"), force=True)
    assert [clause.text for clause in report.clauses] == ["We charge your card when the goods are sent."]


def test_a_table_of_contents_and_a_login_form_above_the_text_are_no_clauses(read):
    links = "".join(f'<li><a href="#s">{heading[3:]}</a></li>' for heading in dict(TERMS["en"]))
    form = "<div><h2>Sign In</h2><form><div>Email</div><div>Password</div><div>Remember me</div></form></div>"
    assert (
        pairs(read(markup.page(ENGLISH.replace("</h1>", f"</h1>{form}<nav><ol>{links}</ol></nav>"), "en")))
        == TERMS["en"]
    )


def test_each_row_of_a_table_is_a_clause(read):
    rows = "<tr><th>Land<th>Versand<tr><td>Deutschland<td>4,90 €<tr><td>Österreich<td>9,90 €"
    report = read(GERMAN.replace("<h2>§ 5", f"<table>{rows}</table><h2>§ 5"))
    assert pairs(report)[6:8] == [
        ("§ 4 Lieferung", "Land: Deutschland | Versand: 4,90 €"),
        ("§ 4 Lieferung", "Land: Österreich | Versand: 9,90 €"),
    ]


def test_sections_that_run_together_are_clauses_with_their_own_numbers(read):
    text = " ".join(dict.fromkeys(part for clause in TERMS["de"] for part in clause)).replace("\n", " ")
    report = read(f"<h1>AGB</h1><p>{text.replace('PayPal', 'PayPal.')}</p>")
    cited = ["§ 1 (1)", "§ 1 (2)", "§ 2", "§ 3 (1)", "§ 3 (2)", "§ 4", "§ 5", "§ 6"]
    assert [clause.citation for clause in report.clauses] == cited


def test_a_section_on_the_delivery_address_stays(read):
    terms = [("Delivery address", "We deliver to the address that you give us when you order."), *TERMS["en"]]
    assert pairs(read(markup.plain(terms, "en"))) == terms


@pytest.mark.parametrize("case", WORDINGS, ids=lambda case: case["text"][:40])
def test_short_passages_come_out_as_heading_and_clause(models, case):
    report = find_terms(read_text(case["text"]), models.reader, force=True)
    expected, heading = [], ""
    for paragraph in case["text"].split("\n\n"):
        if paragraph.endswith("."):
            expected.append((heading, paragraph))
        else:
            heading = paragraph
    assert (report.language, pairs(report)) == (case["language"], expected)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("No refunds.", "en"),
        ("Versand kostenlos", "de"),
        ("Gewährleistungsansprüche verjähren zwölf Monate nach Ablieferung gebrauchter Elektrogeräte.", "de"),
    ],
)
def test_a_single_line_is_a_clause(models, text, language):
    report = find_terms(read_text(text), models.reader, force=True)
    assert (report.language, pairs(report)) == (language, [("", text)])


def test_a_translation_is_left_out_in_silence_and_other_terms_are_not(read):
    assert read(markup.page(GERMAN + ENGLISH, "de")).unread == ()
    other = markup.article(TERMS["en"][:2] + INFORMAL["pottery"][2][:2], "en")
    report = read(markup.page(GERMAN + other, "de"))
    assert pairs(report) == TERMS["de"]
    assert [(part.reason, part.detail) for part in report.unread] == [("other_version", "Terms and Conditions")]
    assert "Englisch" in report.unread[0].display["de"]


@pytest.mark.parametrize("language", ["French", "Dutch", "Russian", "Japanese"])
def test_a_passage_in_a_third_language_is_said_to_be_unread(read, language):
    report = read(markup.page(GERMAN.replace("<h2>§ 5", f"<p>{FOREIGN[language]}</p><h2>§ 5"), "de"))
    assert pairs(report) == TERMS["de"]
    assert [(part.reason, part.detail[:10]) for part in report.unread] == [("other_language", FOREIGN[language][:10])]


def test_the_passages_hold_every_word_of_the_terms_and_none_of_the_page(models):
    contents = "".join(f'<li><a href="#s">{heading}</a></li>' for heading in dict(TERMS["de"]))
    body = GERMAN.replace("</h1>", f"</h1><p>Stand: Mai 2026</p><ul>{contents}</ul>")
    body += "<p>Ende der AGB</p><p>Teestube Nordlicht, Kiel</p>"
    reading = read_terms(read_html(markup.page(body, "de")), models.reader)
    assert [passage.block.text for passage in reading.passages] == [block.text for block in read_html(body).blocks]
    assert [passage.role for passage in reading.passages[:3]] == [Role.HEADING, Role.REMARK, Role.REMARK]
    for number, clause in enumerate(reading.report.clauses):
        assert "".join(ink(p.block.text) for p in reading.passages if p.clause == number) == ink(clause.text)


@pytest.mark.parametrize("is_inside", [True, False])
def test_a_hidden_passage_is_named_if_it_stands_in_the_terms(read, is_inside):
    hidden = "<p hidden>If you cancel an order, we charge a fee of £25.</p>"
    page = markup.page(ENGLISH.replace("</p><h2>3", f"</p>{hidden * is_inside}<h2>3"), "en")
    report = read(
        page.replace("</footer>", f"<p>Thank you for your visit today.</p>{hidden * (not is_inside)}</footer>")
    )
    assert pairs(report) == TERMS["en"]
    assert [(part.reason, part.detail[:2]) for part in report.unread] == [("hidden", "3.")] * is_inside


def test_terms_that_stand_there_twice_are_read_once(read):
    assert pairs(read(markup.page(f"<div>{GERMAN}</div>" * 2, "de"))) == TERMS["de"]


def test_a_policy_of_short_answers_is_read_whole(read):
    terms = [
        ("How long do I have?", "You have 30 days from delivery."),
        ("Who pays?", "You pay for the return."),
        ("What about earrings?", "They cannot be returned."),
        ("Is there a form?", "No, a note will do."),
        ("When do I get my money?", "Within a week of the parcel reaching us."),
    ]
    assert pairs(read(flat(terms, "en", "Returns & Exchanges"))) == terms


def test_a_sentence_whose_lines_are_paragraphs_is_one_clause(read):
    lines = [
        "Wir nehmen nicht teil an einem Verfahren vor einer",
        "Schlichtungsstelle und sind dazu nicht verpflichtet.",
    ]
    report = read(markup.page(GERMAN + markup.paragraphs([line] for line in lines), "de"))
    assert report.clauses[-1].text.endswith(" ".join(lines))
