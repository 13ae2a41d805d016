"""The shorthand in which all rules write their regular expressions. They match folded text.

A list is a list of alternatives, `{name}` is a phrase of the language's `vocabulary.toml`, and "…" is a short gap.
Umlauts are respelt as in the text, so none may stand in a character class.
"""

import re
from functools import cache

from klausel.lang import Language, LanguageFileError, language_file
from klausel.lang.folding import respelt

Pattern = str | list[str]

PERIOD, MONEY = "⏱", "¤"  # what a rule sees in place of a quantity of the size that it asks for

_GAP = ".{0,90}?"
_GROUP = re.compile(r"(?<!\\)\((?!\?)")  # made non-capturing, which is quicker
_PHRASE = re.compile(r"\{([a-z_]+)\}")
_UMLAUT_IN_CLASS = re.compile(r"(?<!\\)\[[^\]]*[äöüß]")


@cache
def vocabulary(language: Language) -> dict[str, Pattern]:
    return language_file(language, "vocabulary", dict[str, Pattern]) | {"period": PERIOD, "money": MONEY}


def expanded(pattern: Pattern, language: Language) -> str:
    """The plain regular expression. This is quick, unlike compiling it, so all patterns are checked by it on load."""
    source = pattern if isinstance(pattern, str) else "|".join(pattern)
    if _UMLAUT_IN_CLASS.search(source):
        raise LanguageFileError(f"The pattern {source!r} has an umlaut in a character class.")
    source = _GROUP.sub("(?:", respelt(source).replace("…", _GAP))
    return _PHRASE.sub(lambda name: _phrase(name[1], language), source)


@cache
def _phrase(name: str, language: Language) -> str:
    if name not in vocabulary(language):
        raise LanguageFileError(f"lang/{language}/vocabulary.toml has no phrase {name!r}.")
    return f"(?:{expanded(vocabulary(language)[name], language)})"


@cache
def compiled(source: str) -> re.Pattern[str]:
    """On first use: a page needs few of the patterns, and compiling all would take longer than reading it."""
    return re.compile(source)
