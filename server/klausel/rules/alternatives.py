"""One search for many patterns, which tells which of them matched."""

import re
from collections.abc import Iterable

from klausel.lang import Language
from klausel.rules.patterns import Pattern, compiled, expanded


def any_of(patterns: Iterable[Pattern], language: Language, *, whole_words: bool = False) -> re.Pattern[str]:
    """A match ends a word; unless `whole_words`, it may be the last part of a compound."""
    # An empty group behind each, unlike one around it, leaves the search its quick test of the first letter.
    alternatives = "|".join(f"(?:{expanded(pattern, language)})()" for pattern in patterns)
    return compiled(rf"\b(?=\w)(?:{alternatives})(?!\w)" if whole_words else rf"(?:{alternatives})(?![^\W\d_])")


def which(match: re.Match[str]) -> int:
    """The number of the pattern that made a match of `any_of`."""
    return (match.lastindex or 1) - 1
