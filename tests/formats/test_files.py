"""Which reader a file goes to, and the small readers."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from support.pdfs import column, pdf
from support.sample_terms import HTML, PARAGRAPHS, TEXT

from klausel.formats import read_bytes
from klausel.limits import UnreadableInputError

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def texts(content, declared="", name=""):
    return [block.text for block in read_bytes(content, declared, name).blocks]


def zipped(name, content=""):
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "declared", "name"),
    [
        (HTML.encode(), "", "agb.pdf"),
        (HTML.encode(), "text/plain", "agb.txt"),
        (HTML.encode("utf-16"), "application/msword", "agb.doc"),
        (TEXT.encode(), "", "agb.html"),
        (TEXT.encode("utf-16"), "", ""),
        (HTML.encode() + b"<!-- \xc3 -->", "text/html", ""),
        (TEXT.encode("cp1252"), "text/plain; charset=utf-8", ""),
        (TEXT.encode(), "text/plain; charset=iso-8859-15", ""),
        (TEXT.encode(), "text/plain; charset=nonsense", ""),
        (pdf(column(PARAGRAPHS)), "text/html", "agb.docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_content_counts_more_than_its_labels(content, declared, name):
    assert texts(content, declared, name) == PARAGRAPHS


@pytest.mark.parametrize("charset", ["iso-8859-15", "windows-1252", "windows-1250", "utf-8"])
def test_a_page_declares_its_charset(charset):
    assert texts(f'<meta charset="{charset}"><p>Gebühr: 5 €</p>'.encode(charset)) == ["Gebühr: 5 €"]


@pytest.mark.parametrize(
    ("content", "name", "english", "german"),
    [
        (b"", "agb.pdf", "is empty", "ist leer"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "agb.txt", "photo", "Foto"),
        (b"\0\0\0\x18ftypheic", "IMG_0001.HEIC", "photo", "Foto"),
        (b"\0\0\0\x18ftypmp42", "", "video", "Video"),
        (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "agb.doc", "old Word", "alte Word"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "agb.docx", "password", "Passwort"),
        (OLD_OFFICE + "__substg1.0_0037".encode("utf-16-le"), "a.msg", "Outlook", "Outlook"),
        (OLD_OFFICE + "Workbook".encode("utf-16-le"), "", "spreadsheet", "Tabelle"),
        (zipped("xl/workbook.xml"), "", "spreadsheet", "Tabelle"),
        (b"Land;Preis\nDE;4,90", "preise.csv", "spreadsheet", "Tabelle"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.text"), "agb.odt", "as a PDF", "als PDF"),
        (zipped("agb.pdf", "%PDF-1.4"), "agb.zip", "Unpack", "Entpacken"),
        (bytes(range(256)) * 8, "", "cannot read this file", "nicht lesen"),
        (b"<agb><k>Text</agb>", "agb.xml", "XML file is damaged", "beschädigt"),
        (b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "", "XML file is damaged", "beschädigt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_told_what_it_is(content, name, english, german):
    with pytest.raises(UnreadableInputError, match=english) as refusal:
        read_bytes(content, name=name)
    assert german in refusal.value.display["de"]


def test_xml():
    content = """<?xml version="1.0" encoding="ISO-8859-15"?><x:agb xmlns:x="a"><titel>Versand</titel>
        <k>Frei ab <preis>50&nbsp;€</preis>.</k><leer/><k><![CDATA[<p>In 3 Tagen.</p><p>Per Post.</p>]]></k></x:agb>"""
    blocks = read_bytes(content.encode("iso-8859-15")).blocks
    assert [block.text for block in blocks] == ["Versand", "Frei ab 50 €.", "In 3 Tagen.", "Per Post."]
    assert blocks[0].heading_level


MARKDOWN = """---
title: AGB
---
Versand
-------

Frei ab ~~75 €~~ _50 €_[^1], siehe [Preise][p] &amp; `Zonen`, für Kund\\*innen
und Händler*innen (*) und Besucher*innen (*). <!-- alt: 75 € -->

(1) Wir liefern.
(2) Sie zahlen.

5. Fünf
7. Sieben

| Land | Kosten |
|------|-------:|
| DE   | **4 €** |

[p]: https://shop.example/preise
"""


@pytest.mark.parametrize("name", ["agb.md", "agb.txt"])
def test_markdown(name):
    blocks = read_bytes(MARKDOWN.encode(), name=name).blocks
    assert [f"{block.marker} {block.text}".strip() for block in blocks] == [
        "Versand",
        "Frei ab 50 €, siehe Preise & Zonen, für Kund*innen und Händler*innen (*) und Besucher*innen (*).",
        "(1) Wir liefern.",
        "(2) Sie zahlen.",
        "5. Fünf",
        "7. Sieben",
        "Land: DE | Kosten: 4 €",
    ]


def test_markdown_that_was_copied_from_a_terminal_or_a_page():
    assert texts("\x1b[32m##\xa0Versand\x1b[0m\0".encode(), name="agb.md") == ["Versand"]


def test_raised_digits_and_windows_dashes_in_text():
    assert texts("Ab 50 €² in 3\x965 Tagen¹, je m².".encode()) == ["Ab 50 € in 3–5 Tagen, je m²."]


def test_a_saved_copy_gives_the_shops_words_alone(case, clean_long):
    page = read_bytes(case("own-copy.html"))
    assert ([block.text for block in page.blocks], page.only_terms, page.language) == (clean_long, True, "de")
    assert [block.heading_level for block in page.blocks[:4]] == [2, 3, 0, 3]


def test_a_saved_copy_keeps_a_clauses_lines_and_the_number_that_a_list_drew(case):
    copy = case("own-copy.html").decode().replace("§ 1 ·", "§ 1 (2) ·").replace("aufgeben. Ab", "aufgeben.\nAb")
    first, second = read_bytes(copy.encode()).blocks[2:4]
    assert (first.marker, first.same_paragraph, second.same_paragraph) == ("(2)", False, True)


def test_markup_in_a_text_file_is_a_page_and_json_is_refused():
    assert [block.text for block in read_bytes(b"<h2>Returns</h2><p>30 days.</p>", name="a.txt").blocks] == [
        "Returns",
        "30 days.",
    ]
    with pytest.raises(UnreadableInputError, match="cannot read this file"):
        read_bytes(b'{"body": "<p>30 days.</p>"}', name="a.json")


def test_a_markdown_headings_anchor_is_no_text():
    assert read_bytes(b"## Returns {#returns}", name="a.md").blocks[0].text == "Returns"
