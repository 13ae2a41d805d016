"""What is no word of the text, such as a value's size, spelt as words so that it is hashed like them."""

from bisect import bisect_left
from collections.abc import Sequence

from klausel.classify.facts.candidates import Candidate
from klausel.rules.facts.mentions import Reading
from klausel.rules.facts.passages import Passage
from klausel.rules.names import Name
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
        sort, reading, siblings = sort_of_value(candidate), mention.reading, mention.siblings
        size, sizes = _size(reading), list(map(_size, siblings))
        words += [mention.words, f"is{sort}", f"heading{mention.in_heading}", f"first{reading is siblings[0]}"]
        words += [_step("siblings", len(siblings), (1, 2, 4)), f"least{size == min(sizes)}most{size == max(sizes)}"]
        if isinstance(reading, Period):
            words += [f"unit{reading.unit.replace('_', '')}", f"range{reading.low < reading.high}"]
        else:
            words += [f"whole{size % 1 == 0}", f"{sort}as{mention.words[-4:] if isinstance(reading, Name) else ''}"]
    return " ".join(words)


def sort_of_value(candidate: Candidate) -> str:
    """Its rough size, or the way to pay. Which country it is says nothing."""
    match candidate.mention and candidate.mention.reading:
        case Period() as period:
            return _step("days", _size(period), _DAY_STEPS)
        case Money() | Percentage() as amount:
            return _step("sum", _size(amount), _AMOUNT_STEPS)
        case Name() as name if candidate.reader == "method":
            return name.id.replace("_", "")
    return ""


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
