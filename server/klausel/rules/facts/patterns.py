"""The one spelling in which the patterns for facts and the text meet."""

import re
from collections.abc import Mapping

from klausel.lang.notation import Notation, expanded

# Umlauts are spelt out because some shops do; so a pattern must not put one in a character class.
_SPELLINGS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "’": "'", "\xa0": " ", "\xad": "", "–": "-", "‑": "-"}
_GAP = ".{0,90}?"
_NEVER = "(?!)"


def fold(text: str) -> str:
    """Lower case, in one spelling, and without the "@" that marks a value."""
    return _respelt(text.lower()).replace("@", " ")


def compile_pattern(pattern: Notation | None, terms: Mapping[str, Notation]) -> re.Pattern[str]:
    """None matches nothing."""
    return re.compile(_respelt(expanded(pattern or _NEVER, terms, _GAP)), re.DOTALL)


def _respelt(text: str) -> str:
    for character, spelling in _SPELLINGS.items():
        text = text.replace(character, spelling)
    return text
