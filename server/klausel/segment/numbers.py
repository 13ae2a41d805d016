"""What a clause's number counts, so that "3.2" is known to follow "3.1" and to stand under "§ 3"."""

import re
from functools import cache
from typing import NamedTuple

from klausel.formats.numbering import NUMBER
from klausel.segment.cues import any_of, reading_files

STYLES = ("section", "dotted", "bracketed", "plain", "roman", "letter", "bullet")

_DIGITS = re.compile(r"\d+")
_NUMERALS = {"i": 1, "v": 5, "x": 10}


class Number(NamedTuple):
    text: str  # as written, or as a list draws it
    style: str  # one of STYLES
    value: tuple[int, ...] = ()  # "3.2" is (3, 2), "c)" is (3,), and a bullet has none
    series: str = ""  # the same for the numbers that count each other's peers

    @property
    def is_first(self) -> bool:
        return self.value[-1:] == (1,)

    def follows(self, other: "Number") -> bool:
        if self.series != other.series or not self.value:
            return False
        return self.value == (*other.value[:-1], other.value[-1] + 1)

    def extends(self, other: "Number") -> bool:
        return 0 < len(other.value) < len(self.value) and self.value[: len(other.value)] == other.value


@cache
def section_number() -> re.Pattern[str]:
    """A number after a word, in any case: "SECTION 3 -", "Abschnitt – 2"."""
    word = any_of(file.sections for file in reading_files())
    return re.compile(rf"{word} (?:[-–] )?\d{{1,3}}(?:\.\d{{1,2}}){{0,3}}\b\.?", re.IGNORECASE)


def leading_number(text: str, previous: Number | None = None) -> Number | None:
    """`previous` is the last letter above: after "h)", an "i)" is no Roman one."""
    if match := section_number().match(text):
        style = "section"
    elif match := NUMBER.match(text):
        style = match.lastgroup or ""
    else:
        return None
    written = match[0]
    if style == "bullet":
        return Number(written, style)
    if value := tuple(map(int, _DIGITS.findall(written))):
        return Number(written, style, value, f"{style} {len(value)}")
    letters = written.strip("().")
    place = ord(letters[0].lower()) - ord("a") + 1
    case = "capital" if letters.isupper() else "small"
    as_letter = Number(written, style, (place,), f"{case} letter {len(letters)}")
    if letters[0].lower() not in _NUMERALS or (previous and as_letter.follows(previous)):
        return as_letter
    return Number(written, style, (_roman(letters.lower()),), f"{case} roman")


def _roman(numeral: str) -> int:
    values = [_NUMERALS[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
