"""Headings, numbers and citations. The markup says where clauses start, so that no model is involved."""

import pytest

from klausel.formats.page import Block
from klausel.segment.clauses import clauses_of
from klausel.segment.lines import page_lines
from klausel.segment.outline import outline
from klausel.segment.roles import Role

TEXT = "The goods are sent within two days."


def clauses(*lines):
    """A line that opens with "#" is a heading of that many levels, and one with "=" a heading without markup."""
    levels = [len(line) - len(line.lstrip("#")) for line in lines]
    blocks = [Block(line.lstrip("#=").replace("…", TEXT), level) for line, level in zip(lines, levels, strict=True)]
    roles = [Role.HEADING if line[0] in "#=" else Role.START for line in lines]
    return clauses_of(outline(page_lines(blocks), roles))


@pytest.mark.parametrize(
    ("lines", "citations"),
    [
        (["=§ 7 Widerruf", "(1) …", "(2) …", "a) …", "b) …"], ["§ 7 (1)", "§ 7 (2)", "§ 7 (2) (a)", "§ 7 (2) (b)"]),
        (["=7. Returns", "7.1 …", "…", "7.2. …", "…"], ["7.1", "7.1", "7.2", "7. Returns"]),
        (["=Returns", "…", "=Faults", "• …", "• …"], ["Returns", "Faults, 1", "Faults, 2"]),
        (["=Returns", "1. …", "2. …"], ["Returns, 1", "Returns, 2"]),
        (["=SECTION 3 - ACCURACY", "…"], ["SECTION 3"]),
        (["=1 Scope", "…", "=2 Prices", "…", "=3 Law", "…"], ["1 Scope", "2 Prices", "3 Law"]),
        (["=§ 4 Zahlung", "…", "§ 5 Lieferung …"], ["§ 4", "§ 5"]),
        (["=§ 4 Zahlung", "§ 288 BGB bleibt unberührt.", "14. Januar ist Zahltag."], ["§ 4", "§ 4"]),
        (["=§ 1 Geltung", "(1) …", "=Anbieter", "(2) …", "=§ 2 Preise", "…"], ["§ 1 (1)", "§ 1 (2)", "§ 2"]),
        (["=§ 9 Schluss", "…", "=Widerrufsbelehrung", "(1) …"], ["§ 9", "Widerrufsbelehrung, (1)"]),
        (["##A. Terms", "###1. Scope", "1.1 …", "##B. Information", "###1. Seller", "1.1 …"], ["A, 1.1", "B, 1.1"]),
        (["Returns: …", "…"], ["Returns", "The goods are sent within two days"]),
        (["=What happens if the goods that you ordered arrive damaged", "…"], ["What happens if the goods that…"]),
    ],
)
def test_citations(lines, citations):
    assert [clause.citation for clause in clauses(*lines)] == citations


def test_the_heading_that_tells_two_notices_apart_is_kept():
    notice = ["=Widerrufsbelehrung", "=Widerrufsrecht", "…", "=Folgen", "…"]
    found = clauses("##§ 4 Widerruf", "=Für Waren", *notice, "=Für Downloads", *notice, "##§ 5 Preise", "…")
    assert [clause.part for clause in found] == [
        *["§ 4 Widerruf › Für Waren › Widerrufsbelehrung"] * 2,
        *["§ 4 Widerruf › Für Downloads › Widerrufsbelehrung"] * 2,
        "",
    ]
    assert [clause.citation for clause in found[1:4:2]] == ["Für Waren, Folgen", "Für Downloads, Folgen"]


def test_a_heading_with_nothing_under_it_is_a_clause():
    found = clauses("##§ 4 Kein Umtausch", "##§ 5 Preise", "…", "##§ 6 Gerichtsstand ist Kiel")
    assert [(clause.heading, clause.citation) for clause in found] == [("", "§ 4"), ("§ 5 Preise", "§ 5"), ("", "§ 6")]


@pytest.mark.parametrize(
    "parts",
    [
        [
            *("§ 1 Geltung", "Diese AGB gelten für alle Bestellungen."),
            *("§ 2 Preise:", "Es gilt § 3 PAngV."),
            *("§ 3 Recht", "Es gilt deutsches Recht."),
        ],
        [
            "1. Der Vertrag gilt für ein Jahr.",
            "2. Bestellen Sie bis 12 Uhr, liefern wir morgen.",
            "3. Es gilt Ihr Recht.",
        ],
        [
            "§ 2 Vertragsschluss",
            "(1) Die Darstellung der Waren ist kein Angebot.",
            "(2) Wir nehmen Ihre Bestellung per E-Mail an.",
        ],
        [
            "1. Orders are binding once we accept them.",
            "2. Prices include VAT and packaging.",
            "3. English law applies to all of this.",
        ],
        [
            "4.1 We deliver within five working days of your order.",
            "4.2 Risk passes on delivery.",
            "5.1 Title passes on payment.",
        ],
        ["1. Wir liefern ab dem 1. März. Zu zahlen ist bis zum 2. Werktag, sonst gilt Ziff. 2. Wir mahnen danach."],
        ["(1) Die Frist beginnt, wenn (1) Sie die Ware haben und (2) Sie belehrt wurden, vgl. Abs. (2) Satz 1."],
        ["1. You may return goods, but the number of free returns in a year is 2. After that we charge a fee."],
    ],
    ids=lambda parts: parts[0][:25],
)
def test_a_paragraph_is_cut_where_its_numbers_go_on_counting(parts):
    assert [line.block.text for line in page_lines([Block(" ".join(parts))])] == parts
