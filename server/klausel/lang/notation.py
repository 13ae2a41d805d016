"""The shorthand in which the rules for facts and flags write their regular expressions."""

import re
from collections.abc import Mapping

_ANYWHERE = ".{0,1000}?"
_GROUP = re.compile(r"(?<!\\)\((?!\?)")  # made non-capturing, which is quicker
_TERM = re.compile(r"\{([a-z_]+)\}")

Notation = str | dict[str, str] | list[str | dict[str, str]]


def expanded(pattern: Notation, terms: Mapping[str, Notation], gap: str) -> str:
    """A list is a list of alternatives, `{name}` one of `terms`, and "…" the `gap`.

    `{"has": ..., "lacks": ...}` matches a text that holds the one pattern somewhere and the other nowhere.
    """
    if isinstance(pattern, list):
        return "|".join(expanded(alternative, terms, gap) for alternative in pattern)
    if isinstance(pattern, dict):
        return expanded(f"^(?={_ANYWHERE}({pattern['has']}))(?!{_ANYWHERE}({pattern['lacks']}))", terms, gap)
    source = _GROUP.sub("(?:", pattern.replace("\n", "").replace("…", gap))
    return _TERM.sub(lambda name: f"(?:{expanded(terms[name[1]], terms, gap)})", source)
