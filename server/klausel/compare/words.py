"""What counts as the wording: words, numbers, signs and punctuation, but no case, quotation mark, dash or bullet."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from klausel.lang import LANGUAGES, Record, language_file
from klausel.lang.folding import folded, respelt
from klausel.segment.dates import DatesFile

PUNCTUATION = frozenset(",;.!?()/")

_BULLETS = r"•·‣⁃∙❖─-◿➔-➾\uf000-\uf0ff"  # with all frames, shapes and ornate arrows, and the signs of symbol fonts
_DECORATION = rf"""'"`´‘-‟«»‹›′″\-‐-―−_*|:\[\]#~^\\…\u200d\ufe0f{_BULLETS}"""
_LONE_BULLET = re.compile(f"[{_BULLETS}]")
_TOKEN = re.compile(
    rf"""\.{{2,}}|[=+]{{3,}}|,,|<<|>>             # a blank to fill in, a rule, and a typist's quotation marks
      | (?P<number>(?:(?<=[^\W\d]\ |:\ )[-−])?\d+(?:[.,:/]\d+)*)
      | (?P<word>[^\W\d_]+|[^\w\s{_DECORATION}])""",
    re.VERBOSE,
)
_NUMBER_MARK = "\0"  # keeps "3 5" from reading as "35" where keys are strung together


class Token(NamedTuple):
    key: str  # equal for two that say the same
    start: int
    end: int


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    found = _TOKEN.finditer(text, start, len(text) if end is None else end)
    return [
        Token(_spelling(match[0]) + _NUMBER_MARK * (match.lastgroup == "number"), *match.span())
        for match in found
        if match.lastgroup
    ]


def cell_tokens(text: str, start: int, end: int) -> list[Token]:
    """Alone in a cell, a bullet says yes or no."""
    return [Token(text[start], start, end)] if _LONE_BULLET.fullmatch(text, start, end) else tokens(text, start, end)


def _spelling(text: str) -> str:
    return text.lower() if text.isascii() else folded(unicodedata.normalize("NFKC", text))


def is_number(key: str) -> bool:
    return key.endswith(_NUMBER_MARK)


def bare(key: str) -> str:
    return key.removesuffix(_NUMBER_MARK)


class _Cues(Record, frozen=True):
    negations: str
    measures: str
    sections: str
    subsections: str
    connectors: str
    statutes: str
    conditions: str
    customers: str


class _CuesFile(Record, frozen=True, forbid_unknown_fields=False):
    cues: _Cues


def _cues(name: str) -> list[str]:
    return [getattr(language_file(language, "compare", _CuesFile).cues, name) for language in LANGUAGES]


@cache
def cue_words(name: str) -> frozenset[str]:
    """Those of all languages, as keys."""
    return frozenset(folded(" ".join(_cues(name))).split())


@cache
def _measures() -> frozenset[str]:
    months = (month for language in LANGUAGES for month in language_file(language, "dates", DatesFile).months)
    return cue_words("measures").union(folded("|".join(months)).split("|"))


def starts_with_measure(text: str, start: int) -> bool:
    """Whether a number before `start` is a date, a period or a sum."""
    return any(token.key in _measures() for token in tokens(text, start, start + 30)[:1])


@cache
def _statute() -> re.Pattern[str]:
    return re.compile(respelt("|".join(_cues("statutes"))))


def continues_reference(text: str) -> bool:
    """Whether a "§ 3" before it is cited, as in "§ 3 does not apply", and is no clause's own number."""
    first = next((word for word in text.split() if not word.endswith(")")), "")
    return first.islower() or folded(first).rstrip(".") in cue_words("subsections") or starts_with_statute(text)


def starts_with_statute(text: str) -> bool:
    return _statute().match(respelt(text[:100].lstrip(" .,)"))) is not None
