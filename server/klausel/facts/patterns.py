"""The notation of the patterns in `klausel/lang`, and the form of the text that they are matched against."""

import re
from collections.abc import Mapping

# Umlauts are spelt out because some shops do; so a pattern must not put one in a character class.
_SPELLINGS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "’": "'", "\xa0": " ", "\xad": "", "–": "-", "‑": "-"}
_GAP = ".{0,90}?"
_ANYWHERE = ".{0,1000}?"
_NEVER = "(?!)"

Notation = str | dict[str, str] | list[str | dict[str, str]]


def fold(text: str) -> str:
    """Lower case, in one spelling, and without the "@" that marks a value."""
    return _respelt(text.lower()).replace("@", " ")


def compile_pattern(pattern: Notation | None, terms: Mapping[str, Notation]) -> re.Pattern[str]:
    """A list is a list of alternatives, `{name}` one of `terms`, and "…" a short gap. None matches nothing.

    `{"has": ..., "lacks": ...}` matches a text that holds the one pattern somewhere and the other nowhere.
    """
    return re.compile(_respelt(_expanded(pattern or _NEVER, terms)), re.DOTALL)


def _expanded(pattern: Notation, terms: Mapping[str, Notation]) -> str:
    if isinstance(pattern, list):
        return "|".join(_expanded(alternative, terms) for alternative in pattern)
    if isinstance(pattern, dict):
        return _expanded(f"^(?={_ANYWHERE}({pattern['has']}))(?!{_ANYWHERE}({pattern['lacks']}))", terms)
    source = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern.replace("\n", "").replace("…", _GAP))
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_expanded(terms[name[1]], terms)})", source)


def _respelt(text: str) -> str:
    for character, spelling in _SPELLINGS.items():
        text = text.replace(character, spelling)
    return text
