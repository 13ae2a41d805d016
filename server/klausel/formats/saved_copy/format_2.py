"""Format 2: an <article> for each document, in whose `.wording` each element is one line of the shop's.

The words are read from what a person sees. Attributes only say what each line was, and where its clause stood.
"""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from klausel.formats.html.tree import Element, whole_number
from klausel.formats.page import Block, Cell, Page, clean, ink
from klausel.formats.positions import EditedText
from klausel.formats.tables import MAX_COLUMNS, cell_places, row_text, spanned_heading
from klausel.formats.unread import unread_ending
from klausel.lang import LANGUAGES
from klausel.limits import UnreadableInputError
from klausel.report import Clause, Document, LayoutLine, Report


def copy_page(body: Element) -> Page:
    reader = _Reader()
    reader.walk(body)
    reports = reader.reports
    if not any(report.clauses for report in reports):
        raise UnreadableInputError.because("damaged_copy")
    if not body.child("aside"):  # the notes come last
        reports[-1] = replace(reports[-1], unread=(*reports[-1].unread, unread_ending()))
    return Page(tuple(reader.blocks), edits=tuple(reader.source.edits), only_terms=True, kept=tuple(reports))


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.reports: list[Report] = []
        self.source = EditedText()
        self._ink = 0

    def walk(self, parent: Element) -> None:
        for element in parent.elements():
            if element.tag == "main" and parent.tag == "body":
                self.walk(element)
            elif "data-document" in element.attributes:
                self._document(element)
            else:
                self.source.replace(element.text(), "")

    def _document(self, article: Element) -> None:
        about = _about(article.attributes["data-document"])
        clauses: list[tuple[Clause, list[str], list[LayoutLine]]] = []
        beside: list[LayoutLine] = []
        for element, layout, text in self._lines(article):
            role, span = element.attributes.get("data-role"), (self._ink, self._ink + len(ink(text)))
            self.blocks.append(Block(text))
            self._ink = span[1]
            if role in ("heading", "remark", "signpost"):
                beside.append(replace(layout, role=role, text=text))
                continue
            if role != "continuation" or beside or not clauses:
                clauses.append((_clause(element.attributes, span), [], beside))
                beside = []
            clause, texts, layouts = clauses[-1]
            clauses[-1] = replace(clause, span=(clause.span[0], span[1])), texts, layouts
            texts.append(text)
            layouts.append(layout)
        if clauses:
            clauses[-1][2].extend(beside)
        whole = tuple(replace(clause, text="\n".join(texts)).laid_out(layouts) for clause, texts, layouts in clauses)
        self.reports.append(Report(about.is_terms, about.language, None, about.dated, about.unread, clauses=whole))

    def _lines(self, article: Element) -> Iterator[tuple[Element, LayoutLine, str]]:
        for part in article.elements():
            if part.attributes.get("class") != "wording":
                self.source.replace(part.text(), "")
                continue
            for node in part.children:
                element = node if isinstance(node, Element) else Element("p", {}, children=[node])
                table = element.child("table")
                yield from (line for line in (self._rows(table) if table else [self._paragraph(element)]) if line[2])

    def _paragraph(self, element: Element) -> tuple[Element, LayoutLine, str]:
        first = element.child("span")
        marker = first.text() if first and first.attributes.get("class") == "marker" else ""
        text, attributes = clean(element.text().replace(marker, "", 1)), element.attributes
        self.source.replace(marker, "")
        self.source.keep(text)
        level = whole_number(attributes.get("data-level"), 0)
        return element, LayoutLine(marker=clean(marker), level=level, bold="data-bold" in attributes), text

    def _rows(self, table: Element) -> Iterator[tuple[Element, LayoutLine, str]]:
        head, body = table.child("thead"), table.child("tbody")
        columns = [clean(cell.text()) for row in (head.elements() if head else ()) for cell in row.elements()]
        self.source.replace(" ".join(columns), "")
        for row in body.elements() if body else ():
            cells, column = [], 0
            for cell in row.elements():
                width = min(whole_number(cell.attributes.get("colspan"), 1), MAX_COLUMNS)
                cells.append(Cell(spanned_heading(columns[column : column + width]), clean(cell.text())))
                column += width
            self.source.replace(row.text(), text := row_text(cells))
            yield row, LayoutLine(cells=cell_places(cells)), text


def _about(attribute: str) -> Document:
    try:
        about = msgspec.json.decode(attribute, type=Document)
    except (msgspec.DecodeError, RecursionError):
        raise UnreadableInputError.because("damaged_copy") from None
    if about.language is None:
        raise UnreadableInputError.because("damaged_copy")
    # A language that came after the copy was written takes the words of another.
    unread = (
        replace(part, display=dict.fromkeys(LANGUAGES, next(iter(part.display.values()), part.detail)) | part.display)
        for part in about.unread
    )
    return replace(about, unread=tuple(unread))


def _clause(attributes: Mapping[str, str], span: tuple[int, int]) -> Clause:
    heading, part, number, citation = (
        attributes.get(f"data-{name}", "") for name in ("heading", "part", "number", "citation")
    )
    return Clause(heading, "", part, number, citation, span)
