import io
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pdfs import IMAGE, column, line, pdf
from support.sample_terms import PARAGRAPHS

from klausel.formats.page import Zone
from klausel.formats.pdf import pdf_page, sheets
from klausel.limits import MAX_PDF_PAGES, InputTooLargeError, UnreadableInputError
from klausel.report import Reason

PRINTED = Path(__file__).parents[1] / "fixtures" / "printed"


def texts(*pages):
    return [block.text for block in pdf_page(pdf(*pages)).blocks]


def stacked(*lines, **style):
    return [line(text, 60, 200 + 12 * number, **style) for number, text in enumerate(lines)]


def test_lines_become_paragraphs():
    assert texts(column(PARAGRAPHS)) == PARAGRAPHS


def test_bold_and_large_lines_are_marked():
    title, heading, text = pdf_page(pdf([line("AGB", 60, 100, size=18), *column(PARAGRAPHS[1:3])])).blocks
    assert (title.heading_level, heading.bold, text.bold, text.heading_level) == (1, 1.0, 0.0, 0)


@pytest.mark.parametrize("shuffled", [False, True])
def test_two_columns_under_a_title_in_any_drawing_order(shuffled):
    title = "Die Bedingungen der Teestube Morgentau, Stand Januar"
    lines = [
        line(title, 90, 120, size=13),
        *column(PARAGRAPHS[:9], 40, width=40),
        *column(PARAGRAPHS[9:], 305, width=40),
    ]
    if shuffled:
        random.Random(0).shuffle(lines)
    assert texts(lines) == [title, *PARAGRAPHS]


def test_three_columns():
    parts = (PARAGRAPHS[:6], PARAGRAPHS[6:11], PARAGRAPHS[11:])
    assert texts([text for n, part in enumerate(parts) for text in column(part, 15 + 195 * n, width=30)]) == PARAGRAPHS


def test_a_table_is_read_by_rows():
    rows = [(f"Pakete in die Zone {zone} bis 5 kg", f"kosten {zone},90 Euro je Sendung.") for zone in (1, 2, 3)]
    cells = [line(row[side], 60 + 250 * side, 600 + 20 * n) for side in (0, 1) for n, row in enumerate(rows)]
    assert texts([*column(PARAGRAPHS[:8]), *cells])[-3:] == [": ".join(row) for row in rows]


def test_borders_part_the_cells_of_a_narrow_table():
    rows, lefts = (
        [("Gebiet", "Kosten", "Dauer"), ("Inland", "4,90 €", "2 Tage"), ("Europa", "9,90 €", "5 Tage")],
        (60, 103, 146),
    )
    cells = [line(text, x, 600 + 20 * n) for n, row in enumerate(rows) for text, x in zip(row, lefts, strict=True)]
    borders = [b"%d 195 43 60 re S" % (x - 3) for x in lefts]
    assert texts([*column(PARAGRAPHS[:8]), *borders, *cells])[-2:] == [
        "Gebiet: Inland | Kosten: 4,90 € | Dauer: 2 Tage",
        "Gebiet: Europa | Kosten: 9,90 € | Dauer: 5 Tage",
    ]


def test_running_text_goes_and_a_paragraph_crosses_the_page_end():
    def framed(number, lines):
        return [line("Teestube Morgentau", 60, 40), line(f"Seite {number} von 2", 260, 810), *lines]

    lines = column(PARAGRAPHS)
    page = pdf_page(pdf(framed(1, lines[:3]), framed(2, lines[3:])))
    assert (page.title, [block.text for block in page.blocks]) == ("Teestube Morgentau", PARAGRAPHS)


def test_a_lone_page_number_goes():
    assert texts([*column(PARAGRAPHS), line("shop.example/agb", 60, 810), line("1/1", 520, 810)]) == PARAGRAPHS
    assert texts([*column(PARAGRAPHS), line("- 1 -", 280, 810)]) == PARAGRAPHS


def test_hyphens_at_line_ends():
    lines = stacked(
        "Wir nennen Ihnen alle Liefer-",
        "und Versandkosten in der Be-",
        "stätigung, die Sie dann per E-",
        "Mail erhalten.",
    )
    assert texts(lines) == [
        "Wir nennen Ihnen alle Liefer- und Versandkosten in der Bestätigung, die Sie dann per E-Mail erhalten."
    ]


def test_a_ligature_with_the_code_of_a_letter_is_mended_and_that_letter_is_not():
    lines = stacked("Ein Geschä\x01 ist schri\x01lich. Es ha\x01et Eva o\x01.", font="Broken")
    assert texts(lines) == ["Ein Geschäft ist schriftlich. Es haftet Eva oft."]


def test_odd_spellings_are_no_ligatures():
    text = "Kund*innen zahlen im „online“-Shop per PayPal/Karte an anna@online.de, im Haus/real."
    assert texts(stacked(text)) == [text]


def test_watermarks_shadows_and_white_leftovers_are_left_out():
    extras = [
        line("ENTWURF", 150, 500, size=60, matrix="0.7 0.7 -0.7 0.7"),
        line("Formular 17", 30, 500, matrix="0 1 -1 0"),
        line("Alte Überschrift", 60, 140, grey=1),
        line(PARAGRAPHS[0], 60.4, 160.4),
    ]
    assert texts([*column(PARAGRAPHS), *extras]) == PARAGRAPHS


def test_white_type_on_a_dark_band_is_read():
    assert (
        texts([b"0 g 50 730 400 30 re f", line("Unsere AGB", 60, 100, grey=1), *column(PARAGRAPHS)])[0] == "Unsere AGB"
    )


def test_white_type_on_a_dark_band_is_read_in_a_page_placed_on_another():
    inner = pypdfium2.PdfDocument(pdf([b"0 g 50 730 400 30 re f", line("AGB", 60, 100, grey=1), *column(PARAGRAPHS)]))
    outer, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    form, page = inner.page_as_xobject(0, outer).as_pageobject(), outer.new_page(595, 842)
    form.transform(pypdfium2.PdfMatrix().scale(0.7, 0.7).translate(20, 30))
    page.insert_obj(form)
    page.gen_content()
    outer.save(saved)
    outer.close()
    inner.close()
    assert [block.text for block in pdf_page(saved.getvalue()).blocks] == ["AGB", *PARAGRAPHS]


@pytest.mark.parametrize("times", [1, 2])
def test_text_scaled_past_all_numbers_is_left_out(times):
    huge = "9" * 38 + ".0"
    scaled = [f"{huge} 0 0 {huge} 0 0 cm".encode()] * times
    assert texts(column(PARAGRAPHS), [*scaled, line("Zu groß", 60, 100)]) == PARAGRAPHS


def test_too_many_words(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_PDF_WORDS", 5)
    with pytest.raises(InputTooLargeError, match="5 words"):
        texts([line("a b c", 60, 200)], [line("d e f", 60, 200)])


def test_a_page_on_its_side():
    assert texts([b"0 0.7 -0.7 0 595 0 cm", *column(PARAGRAPHS)]) == PARAGRAPHS


def test_a_page_that_was_turned_in_a_viewer(clean_long):
    with closing(pypdfium2.PdfDocument(PRINTED / "chromium-grid.pdf")) as document:
        for page in document:
            page.set_rotation(90)
        document.save(turned := io.BytesIO())
    assert [block.text for block in pdf_page(turned.getvalue()).blocks] == clean_long


def test_letters_that_are_spaced_out_in_a_file_without_spaces():
    places = (60, 69, 78, 87, 108, 117, 126, 135)
    assert texts([line(letter, x, 200) for letter, x in zip("Yourcart", places, strict=True)]) == ["Your cart"]


def test_sentences_under_a_banner_are_named_unless_they_stand_elsewhere():
    banner = b"0.9 g 0 600 595 60 re f"
    assert [(part.detail, part.reason) for part in pdf_page(pdf([*column(PARAGRAPHS), banner])).unread] == [
        ("1", "covered")
    ]
    assert pdf_page(pdf([*column(PARAGRAPHS), banner], column(PARAGRAPHS, y=300))).unread == ()


def test_scanned_also_with_a_stamp():
    assert pdf_page(pdf([IMAGE], [IMAGE, line("Scanned with an app", 60, 800)])).unreadable is Reason.SCANNED


def test_a_scan_with_a_text_layer_is_read():
    assert texts([IMAGE, b"3 Tr", *column(PARAGRAPHS)]) == PARAGRAPHS


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ([line("1", 186, 196, size=7), line("Werktagen.", 198, 200)], "3 Werktagen."),
        ([line("90", 186, 196, size=7), line("€.", 200, 200)], "3.90 €."),
        ([line("0 Tagen 3", 186, 200), b"173 644.5 55 0.6 re f", line("Tagen.", 246, 200)], "3 Tagen."),
        ([line("0", 186, 200), b"0.5 w 186 645 m 192 645 l S", line("Tagen.", 198, 200)], "3 Tagen."),
        ([line("Tagen.", 192, 200), b"180 640 48 0.6 re f"], "3 Tagen."),
        ([line("Tagen.", 192, 200), b"0 644.5 595 0.6 re f"], "3 Tagen."),
        ([line("Tagen.", 192, 200), b"1 g 178 638 10 14 re f", line("5", 180, 200)], "5 Tagen."),
        ([line("Tagen.", 192, 200), line("oder nie", 240, 200), b"0 g 238 638 60 14 re f"], "3 Tagen."),
        ([b"0.8 g 238 638 60 14 re f", line("Tagen.", 192, 200), line("oder nie", 240, 200, grey=0.8)], "3 Tagen."),
        ([line("Tagen.", 192, 200), line("zehn Wochen", 150, 201, grey=1)], "3 Tagen."),
        ([line("Tagen.", 192, 200), b"3 Tr", line("zehn Wochen", 150, 201), b"0 Tr"], "3 Tagen."),
        ([line("Tagen.", 192, 200), line("oder nie", 240, 200, size=1)], "3 Tagen."),
        ([line("Tagen.", 192, 200), line("oder nie", 700, 200), line("oder nie", 60, -20)], "3 Tagen."),
        ([line("Tagen.", 192, 200), b"q 0 0 230 842 re W n", line("oder nie", 240, 200), b"Q"], "3 Tagen."),
    ],
    ids="footnote cents struck half-struck underlined stripe replaced blacked grey white "
    "invisible tiny off clipped".split(),
)
def test_only_what_a_person_sees_is_read(drawn, read):
    start = "Wir liefern alles in"
    assert texts([line(start, 54, 200), line("3", 180, 200), *drawn]) == [f"{start} {read}"]


@pytest.mark.parametrize("name", ["latex-umlauts", "libreoffice-hyphen", "off-page-text"])
def test_files_of_real_programs(name, case, clean_long):
    blocks = pdf_page(case(f"{name}.pdf")).blocks
    assert [block.text.replace("Euro", "€") for block in blocks] == clean_long


@pytest.mark.parametrize("name", ["latex-columns", "latex-bitmap-fonts", "chromium-grid", "chromium-fixed-bars"])
def test_layouts_of_real_programs(name, clean_long):
    blocks = pdf_page((PRINTED / f"{name}.pdf").read_bytes()).blocks
    assert [block.text.replace("EUR", "€") for block in blocks] == clean_long


@pytest.mark.parametrize("name", ["printed-header", "printed-two-columns"])
def test_a_printed_page_has_its_title_and_links_but_not_the_browsers_lines(name, case, clean_long):
    page = pdf_page(case(f"{name}.pdf"))
    assert [block.text for block in page.blocks[-24:-3]] == clean_long
    assert page.title == "AGB | Kerzenwerk Möwe" and page.blocks[0].text.startswith("Start Kerzen")
    assert page.blocks[-3].linked == 1 and page.anchors[-1][1] == "AGB"


def test_a_printed_sidebar_stays_out_of_the_text(clean_long):
    blocks = pdf_page((PRINTED / "chromium-sidebar.pdf").read_bytes()).blocks
    assert [block.text for block in blocks[2:23]] == clean_long
    assert next(block.text for block in blocks if block.zones == Zone.ASIDE) == "Kategorien"


def test_a_printed_table_with_centred_headings_and_cells_of_two_lines():
    blocks = pdf_page((PRINTED / "libreoffice-table.pdf").read_bytes()).blocks
    assert [block.text for block in blocks if block.cells] == [
        "Land: Deutschland | Versandkosten: 4,90 € | Lieferzeit: 2–3 Tage",
        "Land: Österreich und die übrigen Länder der Europäischen Union | Versandkosten: 9,90 € | "
        "Lieferzeit: 5 Werktage nach Eingang Ihrer Zahlung",
        "Land: Schweiz | Versandkosten: 19,90 € | Lieferzeit: 7 Tage",
    ]


def test_the_date_in_a_footer_is_kept_once():
    pages = (
        [*column(part), line("Teestube, Stand: Mai 2026, Seite 1", 60, 810)]
        for part in (PARAGRAPHS[:7], PARAGRAPHS[7:])
    )
    assert texts(*pages) == [*PARAGRAPHS, "Stand: Mai 2026"]


def test_a_scanned_page_among_others_is_named(case, clean_long):
    page = pdf_page(case("half-scanned.pdf"))
    (part,) = page.unread
    assert [block.text for block in page.blocks] == clean_long[:13]
    assert (part.what, part.detail, part.reason) == ("pages", "2", "scanned")
    assert part.display == {
        "de": "Seite 2 ist ein Bild und wurde nicht gelesen.",
        "en": "Page 2 is a picture and was not read.",
    }


def test_pages_are_named_in_runs_and_a_blank_one_or_a_logo_is_not():
    logo = IMAGE.replace(b"500 0 0 700", b"80 0 0 40")
    page = pdf_page(pdf(column(PARAGRAPHS), *[[IMAGE]] * 30, [], [logo, line("Ende", 60, 200)], [IMAGE]))
    assert [part.detail for part in page.unread] == ["2–31, 34"]


def test_writing_that_is_drawn_below_the_text_is_named():
    strokes = [b"%d %d 1.5 7 re f" % (x, y) for x in range(60, 400, 5) for y in range(60, 200, 14)]
    assert [part.reason for part in pdf_page(pdf([*column(PARAGRAPHS[:7]), *strokes])).unread] == ["partly_scanned"]


def test_a_font_that_does_not_name_its_letters():
    with pytest.raises(UnreadableInputError, match="deciphered"):
        pdf_page((PRINTED / "chromium-grid.pdf").read_bytes().replace(b"/ToUnicode", b"/NoUnicode"))


def test_locked():
    assert pdf_page(pdf(column(PARAGRAPHS), locked=True)).unreadable is Reason.LOCKED


def test_too_many_pages():
    with pytest.raises(InputTooLargeError, match=f"{MAX_PDF_PAGES} pages"):
        pdf_page(pdf(*[[]] * (MAX_PDF_PAGES + 1)))


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4 and nothing else"])
def test_not_a_pdf(content):
    with pytest.raises(UnreadableInputError, match="damaged"):
        pdf_page(content)


def test_many_threads_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda n: texts(column(PARAGRAPHS[: n + 3])), range(8))) == [
            PARAGRAPHS[: n + 3] for n in range(8)
        ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 255)), max_size=20))
def test_a_damaged_pdf_is_read_or_refused(damage):
    content = bytearray(pdf(column(PARAGRAPHS[:8])))
    for at, byte in damage:
        content[at % len(content)] = byte
    try:
        blocks = pdf_page(bytes(content)).blocks
    except UnreadableInputError as error:
        assert "PDF" in str(error)
    else:
        assert all(block.text.encode() for block in blocks)
