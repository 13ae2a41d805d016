import textwrap
import unicodedata
from html import escape

import pytest
from support import markup
from support.own_terms import FOREIGN, IMPRINT, PRIVACY_POLICY, PRODUCT, TERMS

from klausel.formats import ink, read_bytes, read_html, read_text
from klausel.report import Reason
from klausel.segment.finder import find_terms

GERMAN = markup.article(TERMS["de"], "de")
ENGLISH = markup.article(TERMS["en"], "en")


def pairs(report):
    return [(clause.heading, clause.text) for clause in report.clauses]


def unnumbered(terms):
    return [(heading, markup.LEADING_NUMBER.sub("", text)) for heading, text in terms]


@pytest.mark.parametrize("language", TERMS)
@pytest.mark.parametrize("form", [markup.plain, *markup.HTML_FORMS])
def test_every_markup_gives_the_same_clauses(read, form, language):
    report = read(form(TERMS[language], language))
    assert (report.is_terms, report.language) == (True, language)
    assert unnumbered(pairs(report)) == unnumbered(TERMS[language])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "iso-8859-15"])
def test_encodings(models, encoding):
    content = f'<meta charset="{encoding}">{GERMAN}'.encode(encoding)
    assert pairs(find_terms(read_bytes(content, "text/html"), models.reader)) == TERMS["de"]


def test_decomposed_umlauts_give_the_same_clauses_in_the_same_places(read):
    assert read(unicodedata.normalize("NFD", GERMAN)) == read(GERMAN)


def test_furniture_is_left_out(read):
    contents = "".join(f'<li><a href="#s">{heading}</a></li>' for heading in dict(TERMS["de"]))
    banner = '<div class="cookie-banner"><p>Wir verwenden Cookies, damit unser Shop für Sie noch besser wird.</p></div>'
    content = GERMAN.replace("</h1>", f"</h1><p>Inhaltsverzeichnis</p><ul>{contents}</ul>") + "<p>Stand: Mai 2026</p>"
    assert pairs(read(markup.page(content, "de").replace("<main>", banner + "<main>"))) == TERMS["de"]


@pytest.mark.parametrize("parts", [(GERMAN, PRIVACY_POLICY, IMPRINT), (IMPRINT, PRIVACY_POLICY, GERMAN)])
def test_privacy_policy_and_imprint_on_the_same_page_are_left_out(read, parts):
    assert pairs(read(markup.page("".join(parts), "de", title="Rechtliches"))) == TERMS["de"]


def test_the_terms_own_section_on_privacy_stays(read):
    section = ("Datenschutz", "Wir verarbeiten Ihre personenbezogenen Daten nur, um die Bestellung abzuwickeln.")
    terms = [*TERMS["de"][:6], section, *TERMS["de"][6:]]
    assert pairs(read(markup.plain(terms, "de"))) == terms


@pytest.mark.parametrize(("declared", "prefer", "chosen"), [("de", None, "de"), ("en", None, "en"), ("de", "en", "en")])
def test_a_bilingual_page_is_read_in_one_language(read, declared, prefer, chosen):
    report = read(markup.page(GERMAN + ENGLISH, declared), prefer=prefer)
    assert (report.language, pairs(report)) == (chosen, TERMS[chosen])


def test_a_wrongly_declared_language_is_ignored(read):
    assert read(markup.page(GERMAN, "en"), prefer="en").language == "de"


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("force", [False, True])
def test_another_language_gets_no_guessed_labels(read, language, force):
    report = read(f"<p>{FOREIGN[language]}</p>" * 3, force=force)
    assert (report.reason, report.clauses) == (Reason.OTHER_LANGUAGE, ())


@pytest.mark.parametrize("content", [PRIVACY_POLICY, IMPRINT, PRODUCT], ids=["privacy", "imprint", "product"])
def test_other_pages_are_not_terms_but_can_be_forced(read, content):
    page = markup.page(content, "de", title="Teestube")
    assert (read(page).reason, read(page).clauses) == (Reason.NOT_TERMS, ())
    forced = read(page, force=True)
    assert not forced.is_terms
    assert forced.clauses
    assert not any("©" in clause.text or "Shop AGB" in clause.text for clause in forced.clauses)


@pytest.mark.parametrize("content", ["", " ", '<div id="app"></div><script>start()</script>', "<p>Loading…</p>"])
def test_an_empty_shell_says_so(read, content):
    assert read(content).reason == Reason.EMPTY


def test_numbers_are_cited_with_their_section(read):
    assert [clause.number for clause in read(GERMAN).clauses][:4] == ["§ 1 (1)", "§ 1 (2)", "§ 2", "§ 3 (1)"]
    assert [clause.number for clause in read(ENGLISH).clauses][:3] == ["1.1", "1.2", "2"]


def test_a_clause_knows_the_part_that_its_section_is_in(read):
    content = GERMAN.replace("h2>", "h3>").replace("<h3>§ 4", "<h2>B. Für Unternehmer</h2><h3>§ 4")
    content = content.replace("<h3>§ 6 Schlussbestimmungen</h3>", "<h2>C. Schluss</h2>")
    parts = [clause.part for clause in read(content).clauses]
    assert parts[-3:] == [f"{markup.TITLES['de']} › B. Für Unternehmer"] * 2 + [markup.TITLES["de"]]


def test_lists_draw_their_numbers():
    page = read_html('<ol type="a" start="2"><li>x<li value="5"><p>y</p><p>z</p></ol><ul><li>w</ul>')
    assert [(block.marker, block.text) for block in page.blocks] == [("b.", "x"), ("e.", "y"), ("", "z"), ("•", "w")]


def test_the_withdrawal_form_is_one_clause(read):
    form = ["Bitte füllen Sie diesen Bogen aus.", "An die Teestube", "Name", "Datum", "(*) Unzutreffendes streichen."]
    report = read(GERMAN + "<h2>Widerrufsformular</h2>" + "".join(f"<p>{line}</p>" for line in form))
    assert pairs(report)[-1] == ("Widerrufsformular", "\n".join(form))


def test_terms_without_line_breaks_are_still_cut(models):
    text = " ".join(f"{heading} {text}" for heading, text in TERMS["de"]).replace("\n", " ")
    clauses = find_terms(read_text(f"{text} " * 7), models.reader).clauses
    assert len(clauses) > 30
    assert max(len(clause.text) for clause in clauses) < 1_300


def test_a_returns_tab_does_not_make_a_product_page_terms(read):
    story = "<p>Rich, malty and a little sweet, this blend is roasted in small batches and tastes best with cream.</p>"
    tab = (
        "<h3>Returns policy</h3><p>You may return unopened goods within thirty days of delivery, and we will refund "
        "the price to the payment method that you used. You are responsible for the cost of returning the goods, "
        "and we are not liable for any loss or damage to them in transit.</p>"
    )
    assert not read(markup.page(f"<h1>Breakfast tea</h1>{story * 5}{tab}", "en", title="Breakfast tea")).is_terms


def test_preformatted_text_keeps_every_character_that_positions_count():
    text = "AGB\n---\n\n> Der Vertrag kommt mit der Auftrags-\n> bestätigung zustande."
    assert "".join(ink(block.text) for block in read_html(f"<pre>{escape(text)}</pre>").blocks) == ink(text)


def test_a_short_first_sentence_of_pasted_text_is_no_heading(models):
    texts = ["Die Widerrufsfrist beträgt sieben Tage.", "Es gilt österreichisches Recht."]
    report = find_terms(read_text("\n\n".join(texts)), models.reader, force=True)
    assert [clause.text for clause in report.clauses] == texts


def test_very_short_terms_are_terms(models):
    text = "AGB\n\n1. Lieferung\nWir liefern in 3 Tagen.\n\n2. Zahlung\nDie Zahlung erfolgt per Vorkasse."
    assert len(find_terms(read_text(text + "\n\n3. Recht\nEs gilt deutsches Recht."), models.reader).clauses) == 3


@pytest.mark.parametrize("stray", ["<p>-------</p>", "<p><b>Ende der Widerrufsbelehrung</b></p>"])
def test_rules_and_closing_lines_are_no_headings(read, stray):
    assert pairs(read(GERMAN.replace("<p>(2) Abweichende", f"{stray}<p>(2) Abweichende"))) == TERMS["de"]


def test_wrapped_lines_count_for_their_language(read):
    wrapped = [(heading, textwrap.fill(text.replace("\n", " "), 70)) for heading, text in TERMS["en"]]
    assert read(markup.page(markup.article(wrapped, "en") + GERMAN, "en")).language == "en"
