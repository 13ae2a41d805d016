"""Finds dates in a text, and gives each in ISO 8601 as exactly as it is written."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from klausel.lang import LANGUAGES, Record, language_file
from klausel.lang.folding import folded

_YEAR = r"(?:19|20)\d\d"
_DAY = r"(?:st|nd|rd|th)?"
_ENDING = re.compile(rf"(?:{_YEAR}(?:/\d\d/\d\d|(?:-\d\d){{0,2}})|\d[./]\d\d?[./]\d\d)(?![\d/]|[.,]\d)")
_DATE = re.compile(
    rf"""(?<![\d/])(?:
        (?P<iso>{_YEAR}(?:[-/]\d\d){{1,2}})
      | (?P<first>\d\d?)(?P<mark>[./-])\ ?(?P<second>\d\d?)(?P=mark)\ ?(?P<year_in_figures>{_YEAR}|\d\d)
      | (?:(?P<month_in_figures>\d\d?)[./-]
          | (?:(?P<day>\d\d?){_DAY}(?:\ of)?[.\ -]{{0,2}})?(?P<month>[^\W\d]{{3,9}})[.,\ -]{{0,2}}
            (?:(?P<late_day>\d\d?){_DAY}\ ?[,\ ]\ ?)?
        )?(?P<year>{_YEAR})
    )$""",
    re.VERBOSE,
)
_LONGEST_DATE = 30  # characters


class DatesFile(Record, frozen=True):
    months: list[str]
    day_first: bool
    revised: str
    in_force: str
    between: str
    after: str
    subject: str
    unrelated: str


class WrittenDate(NamedTuple):
    start: int
    end: int
    day_first: str | None  # None if it cannot be read so
    month_first: str | None  # the same, unless it is all figures

    def iso(self, day_first: bool | None) -> str:
        """Without evidence of the order, all that 01/02/2024 says for sure is its year."""
        readings = {self.day_first, self.month_first} - {None}
        if len(readings) > 1 and day_first is None:
            return str(self.day_first)[:4]
        return str(readings.pop() if len(readings) == 1 else self.day_first if day_first else self.month_first)


@cache
def _months() -> dict[str, int]:
    files = (language_file(language, "dates", DatesFile) for language in LANGUAGES)
    return {name: n for file in files for n, names in enumerate(file.months, 1) for name in folded(names).split("|")}


def written_dates(text: str) -> Iterator[WrittenDate]:
    for ending in _ENDING.finditer(text):
        if match := _DATE.search(text, max(0, ending.end() - _LONGEST_DATE), ending.end()):
            found = _read(match)
            if found.day_first or found.month_first:
                yield found


def _read(match: re.Match[str]) -> WrittenDate:
    if match["first"]:
        year, first, second = (int(match[name]) for name in ("year_in_figures", "first", "second"))
        year += 2000 * (year < 100)
        return WrittenDate(*match.span(), _iso(year, second, first), _iso(year, first, second))
    if match["iso"]:
        parts = list(map(int, re.split("[-/]", match["iso"])))
    elif month := int(match["month_in_figures"] or 0) or _months().get(folded(match["month"] or "")):
        parts = [int(part) for part in (match["year"], month, match["day"] or match["late_day"]) if part]
    else:
        return WrittenDate(*match.span("year"), match["year"], match["year"])
    return WrittenDate(*match.span(), _iso(*parts), _iso(*parts))


def _iso(year: int, month: int, day: int | None = None) -> str | None:
    try:
        whole = date(year, month, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    return whole[:7] if day is None else whole
