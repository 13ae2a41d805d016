"""Cuts a paragraph in which numbered clauses have lost the line breaks between them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from klausel.formats.wrapping import opens_sentence
from klausel.segment.numbers import Number, leading_number
from klausel.segment.sentences import ends_in_abbreviation

_ENDLESS = 5_000  # characters; no author writes a paragraph this long on purpose
_LONGEST_OPENING = 6  # characters of the number that a paragraph starts with
_LONGEST_TITLE = 80
_NUMBER = re.compile(
    r"(?<=[ .!?])(?:(?:§ ?|[A-Z][A-Za-z]{3,9} )\d{1,3}\.?"
    r"|\(\d\d?\)|\d\d?(?:\.\d\d?){1,3}\.?|\d\d?\.?\)|\d\d?\.|[IVX]{1,5}\.)"
    r"(?= ?(?:[-–:] )?[„“\"]?[A-ZÄÖÜ]| \(1\))"
)
_NUMERAL = re.compile(r"[0-9IVX][ .)0-9]")
_SENTENCE_END = re.compile(r"[.!?][)\"“”]? ?$")
_BEFORE_CAPITAL = re.compile(r":? (?=[A-ZÄÖÜ])")
_STOP = re.compile(r"[.!?:;,]")
_PIECE = re.compile(r".{1,1200}(?:[.!?] |$)|.{1,1200}")


def pieces(text: str, above: dict[str, Number]) -> list[str]:
    """`above` is the last number of each series, up to and with the one that opens `text`."""
    if len(text) <= _ENDLESS and not _NUMERAL.search(text, _LONGEST_OPENING):
        return [text]
    cuts = [0, *_cuts(text, dict(above)), len(text)]
    parts = [text[start:end] for start, end in pairwise(cuts)]
    titled = list(map(_title_and_text, parts)) if len(parts) > 2 else []
    if 3 * sum(len(section) - 1 for section in titled) > 2 * len(parts):  # one alone may only seem to have a title
        parts = [part for section in titled for part in section]
    return [piece.strip() for part in parts for piece in (_PIECE.findall(part) if len(part) > _ENDLESS else [part])]


def _title_and_text(section: str) -> tuple[str, ...]:
    """Parts "§ 4 Delivery We ship ..." where the sentence starts."""
    number = leading_number(section)
    start = len(number.text) + 2 if number and number.style != "bracketed" else len(section)
    for gap in _BEFORE_CAPITAL.finditer(section, start, _LONGEST_TITLE):
        if _STOP.search(section, start, gap.start()):
            break
        if opens_sentence(section[gap.end() :]):
            return section[: gap.end()], section[gap.end() :]
    return (section,)


def _cuts(text: str, last: dict[str, Number]) -> Iterator[int]:
    """A number opens a clause where it goes on counting, and a sentence or a bare title ends before it."""
    found = list(_numbers(text))
    last_place = {(number.series, number.value): at for at, number in found}
    start = 0
    for at, number in found:
        before = text[max(start, at - 40) : at]
        if ends_in_abbreviation(before):
            continue
        goes_on = last_place.get((number.series, (*number.value[:-1], number.value[-1] + 1)), 0) > at
        follows = number.series in last and number.follows(last[number.series])
        opens = number.is_first and (goes_on or any(map(number.extends, last.values())))
        if _SENTENCE_END.search(before):
            follows = follows or (number.is_first and _opens_next_section(number, last.get(number.series)))
            is_cut = follows or opens or (goes_on and number.style == "section")
        else:
            is_cut = opens and at - start < _LONGEST_TITLE and _is_title(text[start:at], number)
        if is_cut:
            last[number.series], start = number, at
            yield at


def _numbers(text: str) -> Iterator[tuple[int, Number]]:
    for match in _NUMBER.finditer(text):
        at = match.start()
        if match[0][:4].isalpha() and not leading_number(match[0]):  # "Zahlung 4.1" has a word too many
            at += match[0].index(" ") + 1
        number = leading_number(text[at : match.end() + 1])
        if number and number.value and not (text[at - 1] == "." and text[at - 2 : at - 1].isdigit()):
            yield at, number


def _opens_next_section(number: Number, above: Number | None) -> bool:
    """As "5.1" does after "4.2"."""
    return above is not None and len(number.value) == 2 and number.value[0] == above.value[0] + 1


def _is_title(text: str, below: Number) -> bool:
    """Before a plain "1.", which may be a date's, it must end in a noun or a name."""
    number = leading_number(text)
    words = text[len(number.text) if number else 0 :].strip()
    return (
        bool(words)
        and not _STOP.search(words)
        and (words.split()[-1][0].isupper() or (number is not None and below.style != "plain"))
    )
