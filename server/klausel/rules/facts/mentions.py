"""The values that a sentence mentions, each with the words that are about it. What they state is not decided here."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from klausel.lang import Language, language_file
from klausel.report import FactValue
from klausel.rules.facts.catalogue import Measure
from klausel.rules.facts.caveats import is_open_question, refuses_ways_to_pay, unread_spans
from klausel.rules.facts.passages import Passage
from klausel.rules.names import Name, payment_methods, places
from klausel.rules.patterns import Pattern, compiled, expanded
from klausel.rules.quantities import Money, Percentage, Period, implied_periods, percentages, periods, sums_of_money

Reading = Period | Money | Percentage | Name
Reader = Literal["period", "money", "percent", "country", "method"]

READER_OF: dict[Measure, Reader] = {
    **dict.fromkeys(("hours", "days", "months"), "period"),
    "money": "money",
    "percent": "percent",
    "country": "country",
    "method": "method",
}

_REACH = 300  # characters to either side of a value that are kept
_MOST_READINGS = 24  # of one sentence; more are a price list


class Mention(NamedTuple):
    """`left` and `right` are the sentence around the value, and the phrase is the part of each that is about it."""

    reading: Reading
    words: str
    left: str
    right: str
    phrase_left: str
    phrase_right: str
    siblings: Sequence[Reading]  # all that the same reader found there
    in_heading: bool


def _all_periods(text: str, language: Language) -> list[Period]:
    counted = periods(text, language)
    implied = implied_periods(text, language)
    apart = [one for one in implied if not any(one.start < other.end and other.start < one.end for other in counted)]
    return sorted(counted + apart, key=lambda period: period.start)


_READ: dict[Reader, Callable[[str, Language], Sequence[Reading]]] = {
    "period": _all_periods,
    "money": sums_of_money,
    "percent": percentages,
    "country": places,
    "method": payment_methods,
}


def mentions(passage: Passage, reader: Reader, language: Language) -> Iterator[Mention]:
    """A section's first sentence also stands for its heading, which may hold the value: "30 Tage Rückgaberecht"."""
    if reader == "method" and refuses_ways_to_pay(passage.lead_in or passage.heading, language):
        return
    reads_heading = passage.opens_section and not is_open_question(passage.heading, passage.text, language)
    heading = f"{passage.heading} | " if reads_heading and passage.heading else ""
    text = heading + passage.text
    found = _readings(text, reader, language)
    spans = list(dict.fromkeys((reading.start, reading.end) for reading in found))
    cuts = [0, *(_phrase_break(text, left[1], right[0], language) for left, right in pairwise(spans)), len(text)]
    phrases = dict(zip(spans, pairwise(cuts), strict=False))
    for reading in found:
        start, end = reading.start, reading.end
        in_heading = start < len(heading)
        low, high = max(0 if in_heading else len(heading), start - _REACH), end + _REACH
        first, last = phrases[start, end]
        sides = text[low:start], text[end:high], text[max(low, first) : start], text[end : min(high, last)]
        yield Mention(reading, text[start:end], *sides, found, in_heading)


def _readings(text: str, reader: Reader, language: Language) -> list[Reading]:
    found = _READ[reader](text, language)[:_MOST_READINGS]
    unread = unread_spans(text, reader, language) if found else []
    return [one for one in found if not any(start <= one.start < end for start, end in unread)]


def value_of(reading: Reading, measure: Measure) -> FactValue:
    match reading:
        case Period():
            return reading.hours if measure == "hours" else reading.days if measure == "days" else reading.months
        case Money():
            return reading.amount
        case Percentage():
            return reading.high
        case Name():
            return reading.id


def _phrase_break(text: str, start: int, end: int, language: Language) -> int:
    """Where the words about one value end and those about the next begin: at the strongest break between them."""
    breaks = (pattern.search(text, start, end) for pattern in _breaks(language))
    return next((found.start() for found in breaks if found), start)


@cache
def _breaks(language: Language) -> list[re.Pattern[str]]:
    return [
        compiled(expanded(pattern, language))
        for pattern in language_file(language, "phrase-breaks", dict[str, list[Pattern]])["breaks"]
    ]
