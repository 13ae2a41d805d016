import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sample_terms import PARAGRAPHS, TEXT

from klausel.analysis import analyze
from klausel.formats import read_text
from klausel.formats.page import clean, ink
from klausel.formats.text import MAX_LINES, preformatted_page
from klausel.limits import InputTooLargeError


def texts(text):
    return [block.text for block in read_text(text).blocks]


def wrapped(width, between="\n\n", **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in PARAGRAPHS)


def with_headings(mark):
    return "\n\n".join(mark(text) if text.startswith("§") else text for text in PARAGRAPHS)


FORMS = {
    "one line a paragraph": "\n".join(PARAGRAPHS),
    "wrapped at 72": wrapped(72),
    "wrapped at 45": wrapped(45),
    "wrapped without blank lines": wrapped(72, "\n"),
    "hanging indent": wrapped(72, subsequent_indent="    "),
    "quoted": textwrap.indent(wrapped(66), "> ", lambda _: True),
    "quoted twice": textwrap.indent(wrapped(66), "> > ", lambda _: True),
    "flowed": wrapped(72).replace("\n", " \n"),
    "Windows": "\ufeff" + wrapped(72).replace("\n", "\r\n"),
    "converted twice": wrapped(72).replace("\n", "\r\r\n"),
    "old Mac": wrapped(72).replace("\n", "\r"),
    "form feeds": TEXT.replace("§ 4 L", "\f§ 4 L"),
    "underlined": with_headings(lambda text: f"{text}\n{'-' * len(text)}"),
    "from a terminal": with_headings(lambda text: f"\x1b[1;32m{text}\x1b[0m"),
    "Markdown": with_headings(lambda text: f"## {text}"),
    "Markdown bold": with_headings(lambda text: f"**{text}**"),
    "rules": with_headings(lambda text: f"* * *\n\n{text}"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_paragraphs_and_clauses(form, models):
    def clauses(text):
        return [(clause.heading, clause.text) for clause in analyze(read_text(text), models).clauses]

    assert texts(FORMS[form]) == PARAGRAPHS
    assert clauses(FORMS[form]) == clauses(TEXT) != []


def test_marked_headings_are_known_as_such():
    blocks = read_text("AGB\n===\n\n### Lieferung\nWir liefern.\n\n**Zahlung**").blocks
    assert [(block.heading_level, block.bold) for block in blocks] == [(1, 0), (3, 0), (0, 0), (0, 1)]


def test_short_lines_in_wrapped_text_stay_apart():
    address = ["Teestube Morgentau", "Am Hang 3", "01234 Beispielstadt", "- Vorkasse", "- Rechnung"]
    assert texts(wrapped(72) + "\n\n" + "\n".join(address))[-5:] == address


@pytest.mark.parametrize("citation", ["§ 355 BGB zu.", "1. Januar an.", "- wie üblich - zu."])
def test_a_citation_at_the_start_of_a_line_starts_no_paragraph(citation):
    start = "Verbrauchern steht bei uns auch weiterhin ein Recht auf Widerruf gemäß"
    assert texts(f"{wrapped(72)}\n\n{start}\n{citation}")[-1] == f"{start} {citation}"


def test_english_compounds_keep_their_hyphen():
    lines = [
        "The price of the goods and of the well known and well-",
        "known extras is final and is strictly non-",
        "refundable, whatever the reason for the can-",
        "cellation.",
    ]
    assert texts("\n".join(lines)) == [
        "The price of the goods and of the well known and well-known extras is final and is strictly "
        "non-refundable, whatever the reason for the cancellation."
    ]


def test_too_many_lines():
    with pytest.raises(InputTooLargeError, match="lines"):
        read_text("\n" * (MAX_LINES + 1))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"\n\r\f>#*-=.§( \xad\u0301😀a1", "**", "und", "ein langes Stück vom Satz "]), max_size=60
    )
)
def test_any_text_gives_clean_blocks_and_a_pre_keeps_every_character(parts):
    written = "".join(parts)
    assert all(text and text == clean(text) for text in texts(written))
    assert ink("".join(block.text for block in preformatted_page(written).blocks)) == ink(clean(written))


def test_a_pre_is_unwrapped_but_keeps_its_marks():
    written = f"AGB\n===\n{wrapped(72)}\n\nWir speichern den Vertragstext nicht und schicken Ihnen auch keine Ko-\npie."
    found = [block.text for block in preformatted_page(written).blocks]
    assert found[:-1] == ["AGB", "===", *PARAGRAPHS] and found[-1].endswith("keine Ko-pie.")
