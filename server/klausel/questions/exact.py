"""Every place where a single word or a quoted phrase stands, in either spelling of umlauts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from klausel.lang.folding import folded
from klausel.report import Clause, Match

_QUOTED = re.compile(r"""(?<!\S)["„“”«»]([^"„“”«»]*)|^\s*['‚‘](.+)['‘’][\s?!.]*$""")
_BY_A_SIGN = re.compile(r"(?<=\d) ?(?=[€$£%])|(?<=[€$£§]) ?(?=\d)")  # "120€" is "120 €"
_MAY_GO_ON = 4  # letters from which a word also counts at the start of a longer one: "Ware" in "Warenwert"
_MAY_BE_INSIDE = 5  # and anywhere in it: "Frist" in "Widerrufsfrist", but not "rent" in "current"


def quoted_phrase(question: str) -> str | None:
    """The closing mark may not be typed yet."""
    quoted = _QUOTED.search(question)
    return quoted and (quoted[1] or quoted[2] or "")


def exact_matches(clauses: Sequence[Clause], question: str) -> tuple[Match, ...]:
    phrase = quoted_phrase(question)
    words = folded(question.strip().rstrip("?!.,:;") if phrase is None else phrase).split()
    if not words or (len(words) > 1 and not phrase):
        return ()
    pattern = _pattern(words)
    sections = groupby(enumerate(clauses), lambda pair: (pair[1].part, pair[1].heading))
    return tuple(match for _, section in sections for match in _in_section(pattern, list(section)))


def _in_section(pattern: re.Pattern[str], section: Sequence[tuple[int, Clause]]) -> list[Match]:
    """A match lies in a clause. So where only a heading has the words, the first sentence under it stands for them."""
    found = [Match(number, *span) for number, clause in section for span in _spans(pattern, clause.text)]
    number, first = section[0]
    new_parts = [line.text for line in first.layout if line.role == "heading" and line.text in first.part]
    if found or not any(pattern.search(folded(text)) for text in (first.heading, *new_parts)):
        return found
    return [Match(number, sentence.start, sentence.end) for sentence in first.sentences[:1]]


def _pattern(words: Sequence[str]) -> re.Pattern[str]:
    first, last, parts = words[0], words[-1], _BY_A_SIGN.split(" ".join(words))
    source = r"\s*".join(r"\s+".join(map(re.escape, part.split())) for part in parts)
    letters = sum(map(str.isalpha, "".join(words)))
    if first[0].isdigit():
        source = rf"(?<!\d){source}"
    elif first[0].isalpha() and (letters < _MAY_BE_INSIDE or len(words) > 1):
        source = rf"\b{source}"
    if last[-1].isdigit():
        source = rf"{source}(?!\d)"
    elif last[-1].isalpha() and letters < _MAY_GO_ON:
        source = rf"{source}\b"
    return re.compile(source)


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    spans = [found.span() for found in pattern.finditer(folded(text))]
    if not spans or text.isascii():
        yield from spans
        return
    widths = {character: len(folded(character)) for character in set(text)}
    ends = list(accumulate(map(widths.__getitem__, text)))
    for start, end in spans:
        yield bisect_right(ends, start), bisect_right(ends, end - 1) + 1
