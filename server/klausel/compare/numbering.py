"""Tells the numbers that count clauses, which are no part of the wording, from those that say something."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from klausel.compare.words import continues_reference, starts_with_measure
from klausel.segment.numbers import Number, leading_number
from klausel.segment.typesetting import SetLine

_OTHER_NUMBER = re.compile(
    r"(?:\d{3,4}|(?:[A-Z]|[IVX]{2,4})\.\d\d?)(?:\.\d{1,3}){0,3}\.?(?= )"
    r"|\(\d{3,4}\)|[I-Zz][.)](?= )|\d{1,4}(?= [A-ZÄÖÜ])"
)
_INLINE = re.compile(r"(?<=[^\d\s] )(?:\(?[a-z]|\([ivx]{2,4}|\(\d\d?)\)(?= )")
_RUNNING_LINE = 45  # characters; a shorter line without a stop is no broken sentence


class _Candidate(NamedTuple):
    line: int
    start: int
    number: Number

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.number.text)


def number_at(text: str, letter: Number | None = None) -> Number | None:
    """`letter` is the last one above."""
    if number := leading_number(text[:40], letter):
        return number
    if not (match := _OTHER_NUMBER.match(text)):
        return None
    written = match[0]
    if not (value := tuple(map(int, re.findall(r"\d+", written)))):
        return Number(written, "letter", (ord(written[0].lower()) - ord("a") + 1,), "capital letter 1")
    style = "bracketed" if "(" in written else "dotted" if value[1:] else "plain" if "." in written else "bare"
    return Number(written, style, value, f"{style} {len(value)}")


def numbering_spans(lines: Sequence[SetLine]) -> dict[int, list[tuple[int, int]]]:
    """By line, in order."""
    openers = list(_openers(lines))
    counted = _counted([opener.number for opener in openers])
    spans: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for opener in openers:
        number, is_heading = opener.number, lines[opener.line].layout.role == "heading"
        if not number.value or _key(number) in counted or (is_heading and number.style != "bare"):
            spans[opener.line].append(opener.span)
    for index, line in enumerate(lines):
        own = spans[index]
        own += (span for span in _inline_series(line.text) if not own or span[0] >= own[-1][1])
    return spans


def _openers(lines: Sequence[SetLine]) -> Iterator[_Candidate]:
    last: dict[str, Number] = {}
    for index, line in enumerate(lines):
        start, text = 0, line.text
        for _ in range(0 if line.layout.cells else 2):  # as in "§ 3 (1)"
            number = number_at(text[start:], last.get("small letter 1"))
            if not number or not text[(end := start + len(number.text)) :] or (start and number.style == "bare"):
                break
            follows = number.series in last and number.follows(last[number.series])
            is_doubtful = not follows and number.text[-1] != ")" and index and _breaks_off(lines[index - 1])
            if any(map(str.isdigit, number.text)) and (is_doubtful or _says_something(line, number, end)):
                break
            last[number.series] = number
            yield _Candidate(index, start, number)
            start = end + text.startswith(" ", end)


def _says_something(line: SetLine, number: Number, end: int) -> bool:
    """As a period does, a reference, or the quantity in "2 items: 5 % off"."""
    is_plain = line.layout.role != "heading"
    if is_plain and number.style == "section":
        return continues_reference(line.text[end : end + 100])
    is_label = is_plain and len(line.text) < _RUNNING_LINE and not line.text.endswith(".")
    return (is_label and number.style == "bare") or starts_with_measure(line.text, end)


def _breaks_off(line: SetLine) -> bool:
    is_running = line.layout.role == "clause" and not line.layout.cells and len(line.text) >= _RUNNING_LINE
    return is_running and (line.text[-1].isalpha() or line.text[-1] == "§")


def _key(number: Number) -> tuple[str, tuple[int, ...]]:
    return number.series, number.value


def _counted(numbers: Sequence[Number]) -> set[tuple[str, tuple[int, ...]]]:
    """Those that stand in a row with their peers, wherever in the text: "§ 312" and "4.90" do not."""
    peers: defaultdict[tuple[str, tuple[int, ...]], set[int]] = defaultdict(set)
    for number in numbers:
        if number.value:
            peers[number.series, number.value[:-1]].add(number.value[-1])
    counted: set[tuple[str, tuple[int, ...]]] = set()
    for (series, above), values in peers.items():
        is_bare = series.startswith("bare")
        for row in _rows(sorted(values), 1 if is_bare else 2):
            if len(row) > 2 or (not is_bare and row[0] <= len(row)):
                counted.update((series, (*above, value)) for value in row)
    return counted


def _rows(values: Sequence[int], widest_step: int) -> list[list[int]]:
    rows = [[values[0]]]
    for before, value in pairwise(values):
        if value - before > widest_step:
            rows.append([])
        rows[-1].append(value)
    return rows


def _inline_series(text: str) -> list[tuple[int, int]]:
    """As in "(a) this or (b) that". They count from the first on, so "see (b)" is none."""
    if ")" not in text:
        return []
    opener = number_at(text)
    rows: dict[str, list[_Candidate]] = {opener.series: [_Candidate(0, 0, opener)]} if opener else {}
    found: list[_Candidate] = []
    for match in _INLINE.finditer(text):
        letters = rows.get("small letter 1")
        number = leading_number(match[0], letters[-1].number if letters else None)
        if not number or (match[0][1].isdigit() and starts_with_measure(text, match.end())):
            continue
        row, candidate = rows.get(number.series), _Candidate(0, match.start(), number)
        if row and number.follows(row[-1].number):
            found += (row[0], candidate)
            row.append(candidate)
        elif number.is_first:
            rows[number.series] = [candidate]
    return sorted({candidate.span for candidate in found})
