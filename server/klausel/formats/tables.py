"""A table's row as one line that says what each cell means: "Country: Germany | Cost: 4.90 €"."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Cell
from klausel.lang import LANGUAGES, language_data

MAX_COLUMNS = 20
LONGEST_HEADING = 100  # characters

_LONGEST_VALUE = 120  # characters in a cell of a table without headings; longer ones are paragraphs set side by side
_LONGEST_HEADED_VALUE = 1_000
_COLUMN_WORD = re.compile(
    "|".join(word for language in LANGUAGES for word in language_data(language, "layout")["column_words"]), re.I
)


def reads_as_headings(texts: Sequence[str]) -> bool:
    """For a first row that is not marked as headings. It may as well be "Germany | free"."""
    is_plain = all(len(text) <= 40 and not any(map(str.isdigit, text)) for text in texts)
    names_columns = len(texts) > 2 and all(text[:1].isupper() for text in texts[1:])  # "Country | Austria | Spain"
    return is_plain and (any(map(_COLUMN_WORD.search, texts[not names_columns :])) or (names_columns and not texts[0]))


def holds_data(rows: Sequence[Sequence[str]], *, has_headings: bool) -> bool:
    """Whether the rows below any headings are records, and not clauses with their numbers or titles beside them."""
    full = [filled for row in rows if len(filled := [text for text in row if text]) > 1]
    longest = max((len(text) for row in full for text in row), default=0)
    if has_headings:
        side_by_side = sum(min(map(len, row)) > _LONGEST_VALUE for row in full)  # a clause and its translation
        return 0 < longest <= _LONGEST_HEADED_VALUE and 4 * side_by_side < len(full)
    numbered = sum(len(row) == 2 and bool(NUMBER.fullmatch(row[0])) for row in full)
    return len(full) > 1 and 2 * numbered < len(full) and longest <= _LONGEST_VALUE


def spanned_heading(headings: Iterable[str]) -> str:
    """That of a cell which spans the columns of these."""
    return " / ".join(filter(None, dict.fromkeys(headings)))


def row_text(cells: Sequence[Cell]) -> str:
    return "".join(lead_in + cell.text for lead_in, cell in zip(lead_ins(cells), cells, strict=True))


def cell_places(cells: Sequence[Cell]) -> tuple[tuple[str, int, int], ...]:
    """Each cell's heading, and its start and end in `row_text`."""
    ends = accumulate(len(lead_in + cell.text) for lead_in, cell in zip(lead_ins(cells), cells, strict=True))
    return tuple((cell.heading, end - len(cell.text), end) for cell, end in zip(cells, ends, strict=True))


def lead_ins(cells: Sequence[Cell]) -> list[str]:
    """What stands before each cell's text in its row's line; nothing before an empty one."""
    filled = [cell for cell in cells if cell.text]
    separator = " | "
    if len(filled) == 2 and not any(cell.heading for cell in cells):  # a name and its value
        separator = " " if filled[0].text.endswith(":") else ": "
    leads, is_first = [], True
    for heading, text in cells:
        label = f"{heading.rstrip(': ')}: " if heading else ""
        leads.append((label if is_first else separator + label) if text else "")
        is_first = is_first and not text
    return leads
