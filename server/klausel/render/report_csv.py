"""Reports as the rows of a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from klausel.lang import Language, language_data
from klausel.render.names import REASONS, names_in
from klausel.render.terminal import inert
from klausel.report import Fact, FactValue, Report

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes the file for Windows-1252

_ABOUT = ("source", "date", "dated", "audience", "language", "status", "error", "unread")
_LONGEST_CELL = 30_000  # characters; Excel holds 32,767
# Where Excel is set to semicolons, it starts a new cell at each, whatever the quotation marks say.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?="{0,20}[=+\-@＝＋－＠])""")


class CsvRows:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._words = language_data(language, "listing")
        self._facts, self._flags = list(names_in("facts", language)), list(names_in("flags", language))
        facts = (f"{name}{suffix}" for name in self._facts for suffix in ("", "_sentence", "_display"))
        self._columns = [*_ABOUT, *facts, *(f"flag_{name}" for name in self._flags)]

    def header(self) -> str:
        return ",".join(self._columns) + "\r\n"

    def failure(self, cause: str, source: str) -> str:
        return self._row({"source": source, "status": "failed", "error": cause})

    def report(self, report: Report, source: str) -> str:
        cells = {
            "source": source,
            "language": report.language or "",
            "unread": " ".join(part.display[self._language] for part in report.unread),
        }
        if not report.clauses:
            cause = REASONS[report.reason][self._language] if report.reason else self._words["no_match"]
            return self._row(cells | {"status": "no_terms", "error": cause})
        cells |= {"status": "partly_read" if report.unread else "read", "audience": report.audience}
        if report.dated:
            cells |= {"date": report.dated.date or "", "dated": report.dated.text}
        return self._row(cells | dict(self._fact_cells(report)) | dict(self._flag_cells(report)))

    def _fact_cells(self, report: Report) -> Iterator[tuple[str, str]]:
        for name in self._facts:
            facts = [one for fact in report.facts if fact.id == name for one in (fact, *fact.conflicts)]
            yield name, _listed(_value(fact.value) + " (limited)" * fact.limited for fact in facts)
            yield f"{name}_sentence", _listed(report.clauses[f.clause].text[f.start : f.end] for f in facts)
            yield f"{name}_display", _listed(map(self._display, facts)) or self._words["not_found"]

    def _display(self, fact: Fact) -> str:
        return fact.display[self._language] + f", {self._words['limited']}" * fact.limited

    def _flag_cells(self, report: Report) -> Iterator[tuple[str, str]]:
        flagged = [(flag.id, clause.text[flag.start : flag.end]) for clause in report.clauses for flag in clause.flags]
        for name in self._flags:
            yield f"flag_{name}", _listed(sentence for kind, sentence in flagged if kind == name)

    def _row(self, cells: dict[str, str]) -> str:
        """All in quotation marks, since LibreOffice would also split a cell at a semicolon."""
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_as_text(cells.get(column, "")) for column in self._columns)
        return line.getvalue()


def _value(value: FactValue) -> str:
    if isinstance(value, tuple):
        return " ".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


def _listed(texts: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(texts))


def _as_text(cell: str) -> str:
    """On one line, and never a formula."""
    text = inert(" ".join(cell.split()))
    return _FORMULA.sub("'", text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")
