"""Reads a user's own labelled clauses from a CSV file, as spreadsheets save it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from msgspec.structs import asdict

from klausel.classify.topics.taxonomy import OTHER, entries
from klausel.formats import decode
from klausel.formats.media_types import OFFICE_SIGNATURES
from klausel.formats.page import clean
from klausel.inference.tokens import Tokens
from klausel.inference.weights import SHIPPED
from klausel.install.command import command
from klausel.lang import LANGUAGES, Language, Record, in_every_language, language_file
from klausel.lang.folding import folded
from klausel.limits import MAX_TEXT_CHARACTERS, UnreadableInputError
from klausel.report import Clause
from klausel.segment.model import ReaderModel
from klausel_training.corpora import Document


class _ColumnNames(Record, frozen=True):
    text: list[str]
    topics: list[str]
    heading: list[str]
    document: list[str]
    language: list[str]


_COLUMNS = {
    name.casefold(): column
    for language in LANGUAGES
    for column, names in asdict(language_file(language, "spreadsheet", _ColumnNames)).items()
    for name in names
}
_LANGUAGES = {
    name.casefold(): language
    for language in LANGUAGES
    for name in (language, *in_every_language("language", "names", language).values())
}
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20  # that may stand above the header
_PROBLEMS_SHOWN = 20
_BETWEEN_LABELS = re.compile(r"[,;|\n]")
# What becomes of "ü" and "ä" when Excel's "CSV (Macintosh)" or "CSV (MS-DOS)" is read as a Windows file.
_GARBLED_UMLAUT = re.compile("[a-z][ŸŠ\x81\x84\x8a\x9f][a-z]")
_SAVE_AS = 'Save its sheet as "CSV UTF-8".'


class _BadRowError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class _Row:
    clause: Clause
    topics: tuple[str, ...]
    document: str
    language: Language | None


def read_spreadsheet(path: Path, *, own_labels: bool = False, known: Collection[str] = ()) -> tuple[Document, ...]:
    """Topics must be in the taxonomy or in `known`, unless `own_labels`. Raises with every bad row and its cause."""
    records = _records(path, _text(path))
    spellings = {label.casefold(): label for label in (*known, *entries())}
    rows, problems = [], []
    for number, cells in records:
        try:
            rows.append(_row(cells, spellings, own_labels))
        except _BadRowError as problem:
            problems.append(f"  row {number}: {problem}")
    if problems:
        more = [f"  and {len(problems) - _PROBLEMS_SHOWN} more"] if len(problems) > _PROBLEMS_SHOWN else []
        raise UnreadableInputError("\n".join([f"{path} has bad rows:", *problems[:_PROBLEMS_SHOWN], *more]))
    if not rows:
        raise UnreadableInputError(f"{path} has no rows below its header.")
    return _documents(rows, path.name)


def _text(path: Path) -> str:
    content = path.read_bytes()
    if content.startswith(OFFICE_SIGNATURES):
        raise UnreadableInputError(f"{path} is a workbook. {_SAVE_AS}")
    try:
        text = decode(content)
    except UnreadableInputError:
        raise UnreadableInputError(f"{path} is not a text file in a known encoding. {_SAVE_AS}") from None
    if not set("üä") & set(text) and _GARBLED_UMLAUT.search(text):
        raise UnreadableInputError(f"{path} is in an old Macintosh or MS-DOS encoding. {_SAVE_AS}")
    return text


def _records(path: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its number in the spreadsheet. Cells past the header are under "surplus"."""
    csv.field_size_limit(MAX_TEXT_CHARACTERS)
    number = 0
    try:
        delimiter, header_row, columns = _header(path, text)
        for number, cells in enumerate(_reader(text, delimiter, strict=True), 1):
            if number > header_row and any(map(str.strip, cells)) and _columns(cells) != columns:
                named = {name: cell.strip() for name, cell in zip(columns, cells, strict=False)}
                yield number, {**dict.fromkeys(columns, ""), **named, "surplus": "".join(cells[len(columns) :]).strip()}
    except csv.Error as error:
        raise UnreadableInputError(f"{path}, row {number + 1}: {error}. Is a quotation mark left open?") from error


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _header(path: Path, text: str) -> tuple[str, int, list[str]]:
    for delimiter in _DELIMITERS:
        for number, cells in enumerate(islice(_reader(text, delimiter), _TITLE_ROWS + 1), 1):
            columns = _columns(cells)
            if {"text", "topics"} <= set(columns):
                if twice := [name for name in columns if name and columns.count(name) > 1]:
                    raise UnreadableInputError(f'{path}, row {number}: two columns mean "{twice[0]}". Rename one.')
                return delimiter, number, columns
    raise UnreadableInputError(f'{path} has no header row with the columns "text" and "topics".')


def _columns(cells: Sequence[str]) -> list[str]:
    return [_COLUMNS.get(clean(cell).casefold(), "") for cell in cells]


def _row(cells: dict[str, str], spellings: dict[str, str], own_labels: bool) -> _Row:
    text = "\n".join(filter(None, map(clean, cells["text"].splitlines())))
    language = cells.get("language", "").casefold()
    if cells["surplus"]:
        raise _BadRowError("it has more cells than the header. Put a text that holds the separator in quotation marks.")
    if not text:
        raise _BadRowError("the text is empty.")
    if cells.get("document") == "":
        raise _BadRowError("the document is empty. Name it in every row, or remove that column.")
    if language and language not in _LANGUAGES:
        raise _BadRowError(f"the language {language[:20]!r} is none of {', '.join(LANGUAGES)}.")
    clause = Clause(clean(cells.get("heading", "")), text)
    # A row without a document is one by itself. A copy of it is the same one, or it would leak between folds.
    return _Row(
        clause, _topics(cells["topics"], spellings, own_labels), cells.get("document", text), _LANGUAGES.get(language)
    )


def _topics(cell: str, spellings: dict[str, str], own_labels: bool) -> tuple[str, ...]:
    """A new label of the user's is added to `spellings`, so that "Fees" and "fees" are one."""
    topics = []
    for part in filter(None, map(clean, _BETWEEN_LABELS.split(cell))):
        # Spaces part our ids, but may be inside a label of the user's.
        is_list = part.casefold() not in spellings and any(word.casefold() in spellings for word in part.split())
        if own_labels:
            is_list = all(word in spellings.values() for word in part.split())
        for label in part.split() if is_list else [part]:
            if label.casefold() not in spellings and not own_labels:
                raise _BadRowError(f"{label[:60]!r} is no topic. {_hint(label, spellings)}")
            topics.append(spellings.setdefault(label.casefold(), label))
    if not topics:
        raise _BadRowError(f'it has no topic. A clause that fits none takes "{OTHER}".')
    return tuple(dict.fromkeys(topics))


def _hint(label: str, spellings: dict[str, str]) -> str:
    if close := get_close_matches(label.casefold(), spellings, n=1, cutoff=0.8):
        return f"Did you mean {spellings[close[0]]!r}?"
    return f"`{command('topics')}` lists ours; `{command('train --own-labels')}` accepts yours."


def _documents(rows: Sequence[_Row], source: str) -> tuple[Document, ...]:
    languages = ReaderModel.load(SHIPPED).lines.languages
    common_words = languages.counts(Tokens([folded(row.clause.text) for row in rows]))[:, :-1]
    tie_break = common_words.sum(axis=0) / (common_words.sum() + 1)  # too short to tell: as most of the file
    members = defaultdict(list)
    for number, row in enumerate(rows):
        members[row.document, row.language].append(number)
    return tuple(
        Document(
            source,
            language or languages.columns[int((common_words[numbers].sum(axis=0) + tie_break).argmax())],
            group=name,
            split="train",
            clauses=tuple(rows[number].clause for number in numbers),
            topics=tuple(rows[number].topics for number in numbers),
            labels={},
        )
        for (name, language), numbers in members.items()
    )
