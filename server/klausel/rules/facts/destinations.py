"""The countries that a delivery time or a cost holds for, and which of them is the seller's own."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from klausel.lang import Language, Record, language_file
from klausel.rules.facts.mentions import Mention
from klausel.rules.facts.passages import Passage
from klausel.rules.names import countries
from klausel.rules.patterns import Pattern, compiled, expanded

HOME_FACTS = ("seller_country", "governing_law")

_LONGEST_CAPTION = 48


class Destinations(NamedTuple):
    countries: list[str]
    is_inland: bool  # a shop delivers "within" its own country, and "to" the others


class _DestinationWords(Record, frozen=True):
    excepted: Pattern
    within: Pattern
    main_country: str | None = None


def destinations(passage: Passage, mention: Mention | None, language: Language) -> Destinations | None:
    """By the nearest words on any: the value's own, a table's caption or row, a lead-in, the heading."""
    words = _words(language)
    own = f"{mention.phrase_left} {mention.phrase_right}" if mention else passage.text
    row = passage.text.partition(" | ")[0] if " | " in passage.text else ""
    is_caption = len(passage.before) < _LONGEST_CAPTION and not passage.before.endswith(".")
    caption = passage.before if is_caption and not any(map(str.isdigit, passage.before)) else ""
    for line in filter(None, (own, row, caption, passage.lead_in, passage.heading)):
        line = compiled(expanded(words.excepted, language)).sub("", line)
        if named := countries(line, language):
            is_inland = compiled(expanded(words.within, language)).search(line) is not None
            return Destinations([name.id for name in named], is_inland)
    return None


def likely_home(stated: Sequence[Destinations | None], language: Language) -> str | None:
    """For a shipping page, which names no seat. `stated` has an entry for each of its values, in their order."""
    named = [entry for entry in stated if entry]
    if inland := [entry for entry in named if entry.is_inland]:
        return inland[0].countries[0]
    if any((main := _words(language).main_country) in entry.countries for entry in named):
        return main
    # Shops name their own country first, unless a value without any country has already spoken for it.
    return stated[0].countries[0] if stated and stated[0] else None


@cache
def _words(language: Language) -> _DestinationWords:
    return language_file(language, "destinations", _DestinationWords)
