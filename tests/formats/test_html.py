import tracemalloc
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel import limits
from klausel.formats import ink, read_bytes, read_html, read_text
from klausel.formats.html import build_tree, tree_page
from klausel.formats.html.tree import TreeBuilder
from klausel.formats.page import Cell, Omission, clean
from klausel.formats.positions import in_source
from klausel.limits import InputTooLargeError
from klausel.report import Clause

NEW = "Die Lieferzeit beträgt 3 Werktage."
OLD = "Wir brauchen für den Versand zehn Tage."
LONG = " ".join(f"Die Regel Nummer {n} gilt für jede Bestellung über {n * 7} Euro." for n in range(12))


def texts(markup):
    return [block.text for block in read_html(markup).blocks]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("ab 50 €<sup>2</sup> frei", "ab 50 € frei"),
        ("in 3<sup>1</sup> Werktagen", "in 3 Werktagen"),
        ("in 30<sup>12</sup> Tagen", "in 30 Tagen"),
        ("in 3<sup>1, 2</sup> Tagen<sup>a)</sup>.", "in 3 Tagen."),
        ("frei<sup><a href='#fn1'>[1]</a></sup>, sonst<sup>*</sup>", "frei, sonst"),
        ("frei<span class='MsoFootnoteReference'>[1]</span>", "frei"),
        ("frei<a class='footnote-ref' href='#fn1'>1</a>", "frei"),
        ("in 3<span style='vertical-align: super'>1</span> Tagen", "in 3 Tagen"),
        ("in 3<span style='position:relative;top:-.5em;font-size:75%'>1</span> Tagen", "in 3 Tagen"),
        ("in <span style='vertical-align:top'>3</span> Tagen", "in 3 Tagen"),
        ("ab 50 €² in 3¹ Tagen", "ab 50 € in 3 Tagen"),
        ("ab 49<sup>90</sup>", "ab 49.90"),
        ("ab 49<sup>15</sup>&nbsp;€", "ab 49.15 €"),
        ("ab 49,<sup>90</sup> €", "ab 49,90 €"),
        ("ab 1.049<sup>90 €</sup>", "ab 1.049,90 €"),
        ("from <sup>$</sup>49<sup>99</sup>", "from $49.99"),
        ("ab 49<span class='cents'>90</span> €", "ab 49.90 €"),
        ("ab 4,90<sup>12</sup> €", "ab 4,90 €"),
        ("je m<sup>2</sup> und 5 cm³", "je m² und 5 cm³"),
        ("im Raum<sup>2</sup>", "im Raum"),
        ("by the 1<sup>st</sup> at Acme<sup>®</sup>", "by the 1st at Acme®"),
        ("in 1<sup>1</sup>/<sub>2</sub> days", "in 1 1/2 days"),
        ("(1) <sup>1</sup>Wir liefern.<sup>2</sup>Sie zahlen.", "(1) Wir liefern. Sie zahlen."),
        ("<sup>Das gilt nur in 3 Ländern.</sup>", "Das gilt nur in 3 Ländern."),
    ],
)
def test_superscripts(written, read):
    assert texts(f"<p>{written}</p>") == [read]


UNSEEN = [
    ("", "<del>{}</del>"),
    ("", "<s><b>{}</b></s>"),
    ("", "<span style='text-decoration: underline line-through red'>{}</span>"),
    ("", "<span class='price price--old'>{}</span>"),
    ("", "<span hidden>{}</span>"),
    ("", "<span style='DISPLAY : none !important'>{}</span>"),
    ("", "<span style='visibility:hidden'>{}</span>"),
    ("", "<span style='font-size:0'>{}</span>"),
    ("", "<span style='opacity:0'>{}</span>"),
    ("", "<span style='position:absolute;left:-9999px'>{}</span>"),
    ("", "<span class='sr-only'>{}</span>"),
    ("", "<span class='d-none'>{}</span>"),
    ("", "<span class='md:hidden'>{}</span>"),
    ("", "<span role='tooltip'>{}</span>"),
    ("", "<span popover>{}</span>"),
    ("", "<span class='elementor-hidden-desktop'>{}</span>"),
    ("", "<i class='material-icons'>{}</i>"),
    ("", "<font color='WHITE'><b>{}</b></font>"),
    ("body { background: #FFF } .w { color: rgb(255, 255, 255) }", "<span class='w'>{}</span>"),
    ("", "<div class='info-content' hidden><p>{}</p></div>"),
    (".was { text-decoration-line: line-through }", "<span class='was'>{}</span>"),
    ("/* a { */ div > b i, #x { display: none } b:hover i { display: inline }", "<b><i>{}</i></b>"),
    ("[data-v='1']:not(.on) { display: none }", "<span data-v='1'>{}</span>"),
    ("@media screen and (min-width: 48em) { .m { display: none } }", "<span class='m'>{}</span>"),
    (".m { display: none } @media (max-width: 600px) { .m { display: inline } }", "<span class='m'>{}</span>"),
    ("#v { display: none } span.v { display: inline }", "<span class='v' id='v'>{}</span>"),
]


@pytest.mark.parametrize(("css", "form"), UNSEEN)
def test_an_unseen_value_in_a_sentence_is_left_out(css, form):
    old = form.format("10 Werktage")
    assert texts(f"<div>Die Lieferzeit beträgt {old} 3 Werktage{old}.</div><style>{css}</style>") == [NEW]


@pytest.mark.parametrize(
    ("css", "form"),
    [
        ("", "<span class='d-none d-md-inline'>{}</span>"),
        ("", "<span aria-hidden='true' class='tooltip'>{}</span>"),
        ("", "<s style='text-decoration:none'>{}</s>"),
        ("", "<span class='more-text' hidden>{}</span>"),
        ("", "<span style='color:#fff;background:red'>{}</span>"),
        ("p { background: url(night.png) }", "<span style='color:#fff'>{}</span>"),
        ("@import 'dark.css';", "<span style='color:#fff'>{}</span>"),
        (".v { color: #fff } p .v { color: navy }", "<span class='v'>{}</span>"),
        (".v { font-size: 0 } p .v { font-size: 1rem }", "<span class='v'>{}</span>"),
        (".hidden { display: inline }", "<span class='hidden'>{}</span>"),
        ("@media print { .v { display: none } } .other .v { display: none }", "<span class='v'>{}</span>"),
        ("@media (max-width: 600px) { .v { display: none } }", "<span class='v'>{}</span>"),
    ],
)
def test_a_value_that_is_shown_stays(css, form):
    assert texts(f"<style>{css}</style><p>Die Lieferzeit beträgt {form.format(3)} Werktage.</p>") == [NEW]


@pytest.mark.parametrize(
    "form",
    [
        "<p hidden>{old}</p><p>{new}</p>",
        "<p>{new}</p><p style='display:none'>{old}</p>",
        "<div><div class='hidden'><p>{old}</p></div></div><p>{new}</p>",
        "<p><span hidden>{old}</span> {new}</p>",
        "<p>{new} <span hidden>{old}</span></p>",
        "<p><del>{old}</del></p><p>{new}</p>",
        "<section hidden><h2>Lieferung</h2><p>{old}</p></section><p>{new}</p>",
        "<ul><li hidden>{old}</li><li>{new}</li></ul>",
        "<p class='desktop'>{new}</p><p class='mobile' hidden>{old}</p>",
        "<p style='opacity:0'>Die Lieferzeit beträgt 10 Werktage.</p><p>{new}</p>",
    ],
)
def test_an_old_paragraph_is_left_out(form):
    assert texts(f"<h2>Lieferung</h2>{form.format(old=OLD, new=NEW)}<h2>Ende</h2>") == ["Lieferung", NEW, "Ende"]


@pytest.mark.parametrize("copy", [LONG, LONG.replace("Nummer 3", "Nummer 4")])
@pytest.mark.parametrize("place", ["{hidden}{shown}", "{shown}<h2>Mehr</h2>{hidden}"])
def test_a_hidden_copy_is_left_out(copy, place):
    found = texts(place.format(hidden=f"<div hidden><h1>AGB</h1>{copy}</div>", shown=f"<h1>AGB</h1><p>{LONG}</p>"))
    assert found[:2] == ["AGB", LONG] and found[2:] in ([], ["Mehr"])


def test_a_modal_that_is_there_twice_is_read_once():
    assert texts(f"<div class='modal'>{LONG}</div>" * 2) == [LONG]


@pytest.mark.parametrize(
    "form",
    [
        "<details><summary>{0}</summary><p>{1}</p></details>",
        "<h3>{0}</h3><div hidden><p>{1}</p></div>",
        "<div><div>{0}</div><div style='max-height:0;overflow:hidden'>{1}</div></div>",
        "<button>{0}</button><div hidden>{1}</div>",
        "<input type=checkbox><label>{0}</label><div hidden>{1}</div>",
        "<p><span>{0}</span><span hidden>{1}</span></p>",
        "<li>{0}<div hidden>{1}</div></li>",
        "<p>{0}</p><div role='tabpanel' hidden>{1}</div>",
        "<p>{0}</p><dialog><p>{1}</p></dialog>",
        "<p>{0}</p><p style='opacity:0'>{1}</p>",
    ],
)
def test_closed_panels_are_read(form):
    panels = ["Versand", NEW, "Ausland", OLD]
    end = "Im Übrigen gilt das Gesetz."
    assert texts(form.format(*panels[:2]) + form.format(*panels[2:]) + f"<p>{end}</p>") == [*panels, end]


@pytest.mark.parametrize(
    "form",
    [
        "<p>{0}</p><div hidden>{1}</div><button>Mehr</button>",
        "<p>{0}</p><p hidden>{1}</p><div>Mehr</div>",
        "<p>{0}</p><p class='wow' style='visibility:hidden'>{1}</p>",
        "<div style='font-size:0'>&zwnj;<p style='font-size:14px'>{0}</p><p>{1}</p></div>",
        "<button>Mehr</button><div><p>{0}</p></div><div hidden><h2>Mehr</h2><p>{1}</p></div>",
        "<a href='#more-1'>Mehr</a><p>{0}</p><div id='more-1' hidden>{1}</div>",
        "<button aria-controls='x'>Mehr</button><p>{0}</p><div id='x' hidden>{1}</div>",
        "<body style='visibility:hidden'><p>{0}</p><p hidden>Das galt früher einmal.</p><p>{1}</p></body>",
    ],
)
def test_text_that_a_click_or_a_script_will_show_is_read(form):
    assert [text for text in texts(form.format(NEW, OLD)) if text != "Mehr"] == [NEW, OLD]


@pytest.mark.parametrize("head", ["<link rel=stylesheet href=dark.css>", "<style>:root { background: #000 }</style>"])
def test_white_text_on_a_ground_that_we_do_not_know_is_read(head):
    assert texts(f"{head}<h1>AGB</h1><p style='color:white'>{NEW}</p>") == ["AGB", NEW]


def test_hidden_text_that_is_most_of_a_page_is_read():
    assert texts(f"<p>{NEW}</p><div hidden>{LONG}</div>") == [NEW, LONG]


@pytest.mark.parametrize(
    ("between", "omission"),
    [
        (f"<p hidden>{OLD}</p>", Omission.HIDDEN),
        (f"<div><div style='display:none'><p>{OLD}</p></div></div>", Omission.HIDDEN),
        (f"<p style='color:#fff'>{OLD}</p>", Omission.HIDDEN),
        (f"<ul><li>DHL<li>Hermes</ul><p hidden>{OLD}</p><h2>Ende</h2>", Omission.HIDDEN),
        (f"<p hidden>{NEW.replace('3', '10')}</p>", None),
        (f"<p><del>{OLD}</del></p><p class='old' hidden>{OLD}</p><p hidden>Bitte warten</p>", None),
        ("<h2>Widerruf</h2><figure><img height=900></figure><h2>Ende</h2>", Omission.PICTURE),
        ("<p>Wir berechnen:</p><p><img height=300></p>", Omission.PICTURE),
        ("<h2>Widerruf</h2><img height=40><h2>Ende</h2><img height=900>", None),
    ],
)
def test_what_is_left_out_and_may_be_a_term_is_noted_beside_it(between, omission):
    blocks = read_html(f"<p>{NEW}</p>{between}<p>{LONG}</p>").blocks
    assert OLD not in [block.text for block in blocks]
    assert [block.omission for block in blocks if block.omission] == [omission] * bool(omission)


def test_a_page_that_is_cut_short_says_so():
    whole = f"<html><head></head><body><p>{NEW}</p></body></html>"
    assert [part.reason for part in read_html(whole[:-25]).unread] == ["cut_short"]
    assert read_html(f"{whole} cached").unread == read_html(f"<p>{NEW}").unread == ()


def test_a_title_that_runs_into_its_text_but_not_a_name_in_two_styles():
    assert texts(f"<p><b>Versand</b>{NEW}</p><x-a><span slot=t>Ausland</span>{OLD}</x-a>") == [
        "Versand",
        NEW,
        "Ausland",
        OLD,
    ]
    assert texts("<p><b>Pay</b>Pal geht auch.</p>") == ["PayPal geht auch."]


def test_many_paragraphs_that_wait_to_be_scrolled_to():
    waiting = [f"Die Regel Nummer {number} gilt für jede Bestellung." for number in range(40)]
    assert texts(f"<p>{NEW}</p>" + "".join(f"<p hidden>{text}</p>" for text in waiting)) == [NEW, *waiting]


def test_where_a_browser_has_computed_the_styles_classes_do_not_count():
    old = "<span style='display:none'>10</span>"
    assert texts(f"<html data-computed><p>Die Lieferzeit beträgt {old}<b class='hidden'>3</b> Werktage.</p>") == [NEW]


@pytest.mark.parametrize(
    "sentence",
    [
        "Sie haben das Recht, binnen 14 Tagen ohne Angabe von Gründen diesen Vertrag zu widerrufen.",
        "Ab einem Bestellwert von 50 € liefern wir innerhalb Deutschlands versandkostenfrei.",
        "Sie tragen die unmittelbaren Kosten der Rücksendung der Waren.",
        "You may return any item within 30 days of delivery for a full refund.",
        NEW,
    ],
)
def test_a_line_break_anywhere_in_a_sentence(sentence):
    words = sentence.split()
    for cut in range(1, len(words)):
        assert texts(f"<p>{' '.join(words[:cut])}<br>{' '.join(words[cut:])}</p>") == [sentence]


@pytest.mark.parametrize(
    "lines",
    [
        ["Kerzenwerk Möwe GmbH", "Am Hafen 7", "12345 Musterstadt", "www.kerzen.example", "info@kerzen.example"],
        ["You may pay by:", "credit card", "bank transfer", "cash on delivery."],
        ["Was wir liefern", "Die Ware kommt per Post."],
        ["What you can return", "Items must be unused."],
        ["§ 5", "Lieferung und Versand", "Bestellungen gehen täglich raus."],
        ["Wir liefern nach", "a) Deutschland und", "b) Österreich."],
    ],
)
def test_titles_addresses_and_items_keep_their_lines(lines):
    assert texts(f"<p>{'<br>'.join(lines)}</p>") == lines


def test_a_word_that_is_broken_by_hand():
    assert texts("<p>Die Liefer-<br>zeit beträgt 3 Werktage.</p>") == [NEW]


@pytest.mark.parametrize(
    ("outer", "word"),
    [
        ("<p style='display:flex;gap:4px'>{}</p>", "<span>{}</span>"),
        ("<div style='display:flex;column-gap:.25em'>{}</div>", "<div>{}</div>"),
        ("<p class='flex gap-1'>{}</p>", "<span>{}</span>"),
        ("<p>{}</p>", "<span style='margin:0 .3em 0 0'>{}</span>"),
        ("<style>p span::after{{content:' '}}</style><p>{}</p>", "<span>{}</span>"),
        ("<p>{}</p>", "<x-word>{}</x-word> "),
    ],
)
def test_words_that_a_style_sets_apart(outer, word):
    assert texts(outer.format("".join(map(word.format, NEW.split())))) == [NEW]


def test_words_that_a_missing_style_sheet_sets_apart_but_not_letters():
    assert texts("".join(f"<span>{word}</span>" for word in OLD.split())) == [OLD]
    assert texts("".join(f"<span>{letter}</span>" for letter in "Lieferung")) == ["Lieferung"]


def test_custom_elements_that_are_paragraphs():
    assert texts(f"<x-terms><x-p>{NEW}</x-p> <x-p>{OLD}</x-p></x-terms>") == [NEW, OLD]


def test_styles_that_make_and_keep_lines():
    assert texts("<span style='display:block'>Versand</span><span>Ausland</span>") == ["Versand", "Ausland"]
    assert texts(f"<div style='white-space:pre-line'>{NEW}\n\n{OLD}</div>") == [NEW, OLD]


def test_a_dash_that_was_read_as_a_control_character():
    tree = TreeBuilder()
    tree.start("p", {})
    tree.data("3\x965 Tage, 5 \x80")
    tree.end("p")
    assert [block.text for block in tree_page(tree).blocks] == texts("3&#150;5 Tage, 5 &#128;") == ["3–5 Tage, 5 €"]


def test_a_shadow_root_shows_its_hosts_children_in_its_slots():
    root = (
        "<template shadowrootmode='open'><h2><slot name='t'></slot></h2><p>Es gilt: <slot>nichts</slot></p></template>"
    )
    assert texts(f"<x-a>{root}{NEW}<b slot='t'>Versand</b><b slot='none'>alt</b></x-a>") == [
        "Versand",
        f"Es gilt: {NEW}",
    ]


def table(*rows, head="td"):
    tags = [head, *["td"] * len(rows)]
    lines = ("".join(f"<{tag}>{cell}</{tag}>" for cell in row) for row, tag in zip(rows, tags, strict=False))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


HEADINGS, GERMANY, AUSTRIA = ("Country", "Cost", "Time"), ("Germany", "4.90 €", "2–3 days"), ("Austria", "", "5 days")
ROWS = ["Country: Germany | Cost: 4.90 € | Time: 2–3 days", "Country: Austria | Time: 5 days"]


@pytest.mark.parametrize(
    "markup",
    [
        table(HEADINGS, GERMANY, AUSTRIA, head="th"),
        table(HEADINGS, GERMANY, AUSTRIA),
        table([f"<p><b>{text}:</b></p>" for text in HEADINGS], [f"<p>{text}</p>" for text in GERMANY], AUSTRIA),
        table(HEADINGS, ("Germany", "<s>6.90 €</s> 4.90 €<sup>1</sup>", "2–3<br>days"), AUSTRIA, head="th"),
        table(HEADINGS, GERMANY, AUSTRIA).replace("<tr><td>Aus", "<tr hidden><td>Peru<td>9 €<td>9 days<tr><td>Aus"),
        table(HEADINGS, GERMANY, AUSTRIA)
        .replace("<table>", "<div role='table'>")
        .replace("<tr>", "<div role='row'>")
        .replace("<td>", "<div role='cell'>")
        .replace("</td>", "</div>")
        .replace("</tr>", "</div>"),
    ],
)
def test_a_row_stays_together_under_its_headings(markup):
    blocks = read_html(markup).blocks
    assert [block.text for block in blocks] == ROWS
    assert [cell.text for cell in blocks[1].cells] == list(AUSTRIA) and blocks[0].table == blocks[1].table > 0


def test_cells_that_span():
    markup = """<table><caption>Versand</caption>
        <tr><th rowspan=2>Land<th colspan=2>Kosten</tr><tr><th>Post<th>Express</tr>
        <tr><td rowspan=2>DE<td>4 €<td>9 €</tr><tr><td colspan=2>ab 50 € frei</tr>
        <tr><td colspan=3>Inseln auf Anfrage</tr></table>"""
    blocks = read_html(markup).blocks
    assert [block.text for block in blocks] == [
        "Versand",
        "Land: DE | Kosten Post: 4 € | Kosten Express: 9 €",
        "Land: DE | Kosten Post / Kosten Express: ab 50 € frei",
        "Inseln auf Anfrage",
    ]
    assert blocks[1].cells[2] == Cell("Kosten Express", "9 €")


@pytest.mark.parametrize(("corner", "lead"), [("", ""), ("Country", "Country: ")])
def test_columns_that_are_headed_by_names(corner, lead):
    rows = (corner, "Austria", "Spain"), ("Post", "5 €", "9 €")
    assert texts(table(*rows)) == [f"{lead}Post | Austria: 5 € | Spain: 9 €"]


def test_clauses_beside_their_translations_are_no_records():
    rows = [("Deutsch", "English"), (LONG, "This rule holds for every order that you place. " * 3 + "It does.")]
    assert texts(table(*rows, head="th")) == [text for row in rows for text in row]


def test_a_first_row_of_values_is_not_taken_for_headings():
    assert texts(table(("Germany", "free"), ("Austria", "4.90 €"))) == ["Germany: free", "Austria: 4.90 €"]


@pytest.mark.parametrize("rows", [[("1.", NEW), ("2.", OLD)], [("Regeln", LONG), ("Versand", NEW)], [("Menü", NEW)]])
def test_a_table_that_lays_out_clauses_is_none_of_data(rows):
    assert texts(table(*rows)) == [text for row in rows for text in row]


def test_editable_text_and_form_values_are_not_read():
    assert texts('<p>a</p><textarea>b</textarea><div contenteditable>c</div><input value="d"><select><option>e') == [
        "a"
    ]


def test_a_text_box_that_nobody_can_type_in_is_read():
    assert texts(f"<textarea readonly>{NEW}\n\n{OLD}</textarea>") == [NEW, OLD]


def test_a_frame_that_carries_its_document_is_read():
    assert texts(f'<h1>AGB</h1><iframe srcdoc="{escape(f"<p>{NEW}</p>")}"></iframe>') == ["AGB", NEW]


def test_frames_and_redirects_are_offered_as_links():
    page = read_html('<meta http-equiv="refresh" content="0; URL=/agb"><iframe src="/terms.html" title="AGB"></iframe>')
    assert page.anchors == (("/agb", ""), ("/terms.html", "AGB"))


@pytest.mark.parametrize(
    ("frame", "missing"),
    [
        ("<iframe src='agb_files/widerruf.html?token=geheim'></iframe>", ["agb_files/widerruf.html"]),
        ("<h2>Widerruf</h2><iframe src='https://kanzlei.example/1'></iframe>", ["https://kanzlei.example/1"]),
        ("<object data='https://cdn.example/agb.pdf'></object>", ["https://cdn.example/agb.pdf"]),
        ("<h2>Film</h2><iframe src='https://video.example/embed/1'></iframe>", []),
        ("<iframe src='/count' width=1 height=1></iframe><iframe src='/chat' hidden></iframe>", []),
        ("<footer><iframe src='/seal'></iframe></footer><iframe src='https://pay.example/button'></iframe>", []),
    ],
)
def test_a_frame_that_may_hold_terms_is_named_as_unread(frame, missing):
    unread = read_html(f"<p>{NEW}</p>{frame}").unread
    assert [part.detail for part in unread] == missing
    assert all(part.detail in part.display["de"] and "not read" in part.display["en"] for part in unread)


FRAGMENTS = [
    *(f"<{tag}>" for tag in "p /p div /div br sup /sup del /del b /b li table /table tr td th pre /pre x-y".split()),
    *["<span hidden>", "</span>", "<div hidden>", "<td rowspan=2>", "<td colspan=2>", "<tr><td>a<td>4 €", "\n", " "],
    *["49", "90", "m", "2", "²", "€", ".", "-", ":", "Kosten", "wir liefern in", "e\u0301", NEW],
    table(HEADINGS, GERMANY, AUSTRIA),
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_edits_lead_from_each_block_back_to_the_markups_text(markup):
    page, source = read_html(markup), ink(clean(build_tree(markup).root.text()))
    clauses, start = [], 0
    for block in page.blocks:
        assert block.text == clean(block.text) != ""
        clauses.append(Clause("", block.text, span=(start, start := start + len(ink(block.text)))))
    for clause in in_source(clauses, page.edits):
        text, position, done = ink(clause.text), clause.span[0], 0
        for at, left_out, added in [*clause.edits, (len(text), 0, 0)]:
            assert at >= done and source[position : position + at - done] == text[done:at]
            position, done = position + at - done + left_out, at + added
        assert position == clause.span[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<div>" * (limits.MAX_HTML_DEPTH + 1), "nested"),
        (b"<p>a</p>" * (limits.MAX_BLOCKS + 1), "paragraphs"),
        (b"<br>" * (limits.MAX_ELEMENTS + 1), "elements"),
        (b"<p>" + b"a" * (limits.MAX_TEXT_CHARACTERS + 1), "characters"),
        (b" " * (limits.MAX_INPUT_BYTES + 1), "MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputTooLargeError, match=cause):
        read_bytes(content, "text/html")


@pytest.mark.parametrize("form", ["<p>{}</p>", "<pre>{}</pre>", "<p class='{}'>a", "{}"])
def test_millions_of_words_do_not_fill_the_memory(form):
    content = form.format("ab " * 3_000_000)
    tracemalloc.start()
    try:
        with suppress(InputTooLargeError):
            (read_html if "<" in form else read_text)(content)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_a_mail_address_that_cloudflare_has_masked():
    code = bytes([7, *(byte ^ 7 for byte in b"tee@shop.test")]).hex()
    assert texts(f"<p>An <a data-cfemail={code}>[email&#160;protected]</a>.</p>") == ["An tee@shop.test."]
