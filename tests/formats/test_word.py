import pytest
from support.word import docx, paragraph, run

from klausel import limits
from klausel.formats import read_bytes
from klausel.limits import InputTooLargeError, UnreadableInputError


def texts(content):
    return [block.text for block in read_bytes(content).blocks]


@pytest.mark.parametrize(
    "unseen",
    [
        run("10", "<w:strike/>"),
        run("10", "<w:dstrike/>"),
        run("10", "<w:vanish/>"),
        run("10", '<w:color w:val="FFFFFF"/>'),
        run("1", '<w:vertAlign w:val="superscript"/>'),
        run("10", '<w:rStyle w:val="Old"/>'),
        "<w:del><w:r><w:delText>10</w:delText></w:r></w:del>",
    ],
)
def test_only_what_is_shown_counts(unseen):
    shown = "<w:ins>" + run("3", '<w:vanish w:val="0"/>') + "</w:ins>"
    styles = '<w:style w:type="character" w:styleId="Old"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert texts(docx(paragraph(run("In "), shown, unseen, run(" Tagen.")), styles=styles)) == ["In 3 Tagen."]


def test_a_field_and_white_text_on_a_ground_are_read():
    field = f'<w:fldSimple w:instr="DOCPROPERTY days">{run("3")}</w:fldSimple>'
    white = run(" Tagen.", '<w:color w:val="FFFFFF"/>')
    assert texts(docx(paragraph(run("In "), field, white, look='<w:shd w:fill="000080"/>'))) == ["In 3 Tagen."]


def test_the_date_in_a_footer_is_kept():
    footer = paragraph(run("Kerzenwerk | Stand: "), run("Juni 2022 | Seite 1"))
    assert texts(docx(paragraph(run("In 3 Tagen.")), footer1=footer)) == ["In 3 Tagen.", "Stand: Juni 2022"]


def test_paragraphs_get_the_numbers_that_word_shows():
    levels = [("decimal", "§ %1"), ("decimal", "%1.%2"), ("lowerLetter", "%3)")]
    numbering = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate(levels)
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{numbering}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    styles = '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/>'
    styles += '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    looks = {depth: f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>' for depth in (1, 2)}
    looks |= {0: '<w:pStyle w:val="Heading1"/>', None: ""}
    body = "".join(paragraph(run("Text"), look=looks[depth]) for depth in (0, 1, None, 1, 2, 2, 0, 1))
    blocks = read_bytes(docx(body, numbering=numbering, styles=styles)).blocks
    assert [block.text[:-4].strip() for block in blocks] == ["§ 1", "1.1", "", "1.2", "a)", "b)", "§ 2", "2.1"]
    assert [block.heading_level for block in blocks[:2]] == [1, 0]


def test_a_table():
    rows = (
        "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in row) for row in (("Land", "Kosten"), ("DE", "4 €"))
    )
    assert texts(docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>")) == ["Land: DE | Kosten: 4 €"]


@pytest.mark.parametrize(("centimetres", "unread"), [(3, []), (16, ["pictures"])])
def test_a_scan_that_was_pasted_in_is_named_but_no_logo(centimetres, unread):
    extent = f'<wp:extent cx="{centimetres * 360_000}" cy="{centimetres * 360_000}"/>'
    page = read_bytes(
        docx(paragraph(run("AGB"), f"<w:r><w:drawing><wp:inline>{extent}<a:blip/></wp:inline></w:drawing></w:r>"))
    )
    assert [part.what for part in page.unread] == unread


@pytest.mark.parametrize(
    ("body", "cause"),
    [(" " * limits.MAX_INPUT_BYTES, "Unpacked"), ("<w:p/>" * limits.MAX_ELEMENTS, "elements")],
    ids=["bytes", "elements"],
)
def test_a_small_file_that_unpacks_to_a_huge_one(body, cause):
    with pytest.raises(InputTooLargeError, match=cause):
        read_bytes(docx(body))


def understated(content):
    """Its directory claims that the entry unpacks to ten bytes."""
    size = content.index(b"PK\x01\x02") + 24
    return content[:size] + (10).to_bytes(4, "little") + content[size + 4 :]


@pytest.mark.parametrize(
    "content",
    [
        docx(paragraph(run("AGB")))[:-30],
        docx("<w:p>"),
        docx(paragraph(run("&a;")), prologue='<!DOCTYPE d [<!ENTITY a "b">]>'),
        docx("<w:sdt>" * 3_000 + "</w:sdt>" * 3_000),
        understated(docx(" " * 1_000_000)),
    ],
    ids=["cut short", "broken", "entities", "bottomless", "understated"],
)
def test_a_damaged_file(content):
    with pytest.raises(UnreadableInputError, match="Word file is damaged"):
        read_bytes(content)
