"""What is no word of the text, such as a value's size, spelt as words so that it is hashed like them."""

from bisect import bisect_left
from collections.abc import Sequence

from klausel.classify.facts.candidates import Candidate
from klausel.rules.facts.mentions import Mention, Reading
from klausel.rules.facts.passages import Passage
from klausel.rules.quantities import Money, Percentage, Period

_DAY_STEPS = (0, 1, 3, 7, 13, 14, 27, 31, 100, 200, 366, 731)
_AMOUNT_STEPS = (0, 2, 8, 15, 30, 99, 100, 500)
_PLACE_STEPS = (0, 2, 6, 15)
_LENGTH_STEPS = (20, 45, 100, 250, 500)


def traits(candidate: Candidate, passage: Passage) -> str:
    words = [
        f"reader{candidate.reader}",
        _step("place", candidate.sentence, _PLACE_STEPS),
        _step("length", len(passage.text), _LENGTH_STEPS),
        _step("ends", ".:?".find(passage.text[-1:]), (-1, 0, 1)),
    ]
    if mention := candidate.mention:
        words += [mention.words, f"heading{mention.in_heading}", _step("siblings", len(mention.siblings), (1, 2, 4))]
        words += [f"first{mention.reading is mention.siblings[0]}"]
        words += _value_traits(mention, is_country=candidate.reader == "country")
    return " ".join(words)


def _value_traits(mention: Mention, *, is_country: bool) -> list[str]:
    reading = mention.reading
    size, sizes = _size(reading), list(map(_size, mention.siblings))
    rank = f"least{size == min(sizes)}most{size == max(sizes)}"
    match reading:
        case Period():
            unit = reading.unit.replace("_", "")
            return [rank, _step("days", size, _DAY_STEPS), f"unit{unit}", f"range{reading.low < reading.high}"]
        case Money() | Percentage():
            return [rank, _step("sum", size, _AMOUNT_STEPS), f"whole{size % 1 == 0}"]
    if is_country:
        return []  # which one it is says nothing
    method = reading.id.replace("_", "")
    return [f"is{method}", f"is{method}{mention.words.split()[-1][-6:]}"]


def _size(reading: Reading) -> float:
    match reading:
        case Period():
            return reading.hours / 24
        case Money():
            return reading.amount
        case Percentage():
            return reading.high
    return 0


def _step(name: str, amount: float, steps: Sequence[float]) -> str:
    """With a letter, since all digits read alike."""
    return name + chr(ord("a") + bisect_left(steps, amount))
