"""Floors for reading PDFs and hard-wrapped text."""

import re
import textwrap
from collections import Counter

import pytest

from klausel.analysis import analyze
from klausel.formats import read_bytes, read_text
from klausel.formats.page import clean
from klausel_training.corpora import documents

pytestmark = pytest.mark.quality

# How each saved PDF numbers its sections, and how many its rendered pages show.
SECTIONS = {
    "de-p01": (r"(\d+) ", 20),
    "de-p02": (r"(\d+)[. ]", 16),
    "de-p03": (r"(\d+)\. ", 7),
    "de-p04": (r"§(\d+) ", 11),
    "de-p05": (r">> (\d+)\. ", 10),
    "de-p06": (r"(\d+)\. ", 15),
    "de-p07": (r"([IVXl]+)\. ", 13),
    "de-p08": (r"(\d+)\) ", 13),
    "de-p09": (r"§ (\d+) ", 12),
    "de-p10": (r"(\d+)\. ", 7),
}
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII"]


def read_pdf(data, name):
    return read_bytes((data / "pages" / "pdf" / f"{name}.pdf").read_bytes(), "application/pdf")


@pytest.mark.parametrize("name", SECTIONS)
def test_saved_pdfs_are_terms_with_their_sections_in_order(data, models, name):
    page, (pattern, count) = read_pdf(data, name), SECTIONS[name]
    headings = [block.text for block in page.blocks if block.bold > 0.9 or block.heading_level]
    numbers = [match[1].replace("l", "I") for text in headings if (match := re.match(pattern, text))]
    assert [int(n) if n.isdigit() else ROMAN.index(n) + 1 for n in numbers] == list(range(1, count + 1))
    assert analyze(page, models).is_terms


def test_broken_ligatures_are_mended(data):
    text = " ".join(block.text for block in read_pdf(data, "de-p05").blocks)
    assert not re.search(r"[a-zäöü][A-Z.][a-zäöü]{2}", text)


def test_a_pdf_gives_the_topics_of_its_web_page(data, models):
    web_page = read_bytes((data / "pages" / "terms" / "de-t17.html").read_bytes(), "text/html")
    from_pdf, from_html = (
        {topic.id for clause in analyze(page, models).clauses for topic in clause.topics}
        for page in (read_pdf(data, "de-p04"), web_page)
    )
    print(f"{len(from_pdf & from_html)} of {len(from_pdf | from_html)} topics")
    assert len(from_pdf & from_html) / len(from_pdf | from_html) >= 0.95


@pytest.mark.parametrize(("between", "floor"), [("\n\n", 0.998), ("\n", 0.96)])
def test_wrapped_text_gives_its_paragraphs_back(data, between, floor):
    kept = total = 0
    for document in documents(data / "corpora"):
        if (document.source, document.split) == ("shop-agb", "train"):
            paragraphs = [clean(line) for clause in document.clauses for line in clause.text.splitlines()]
            wrapped = (textwrap.fill(text, 72, break_long_words=False, break_on_hyphens=False) for text in paragraphs)
            found = Counter(block.text for block in read_text(between.join(wrapped)).blocks)
            kept += (found & Counter(paragraphs)).total()
            total += len(paragraphs)
    print(f"{kept} of {total} paragraphs")
    assert kept / total >= floor
