"""Whose law plausibly applies, so that no statute is cited to a shopper whom it does not protect."""

from collections.abc import Sequence

from klausel.classify.flags.terms import Terms
from klausel.lang import language_data
from klausel.report import Fact


def applicable_law(terms: Terms, facts: Sequence[Fact]) -> str | None:
    """The country that the terms choose, or else the one that they give most signs of. None when in doubt."""
    for fact in facts:
        if fact.id == "governing_law":
            return None if fact.conflicts else str(fact.value)
    law = language_data(terms.language, "flags")["law"]
    signs = {country: len(terms.holding(cues)) for country, cues in law["signs"].items()}
    most = max(signs.values())
    if not most:
        return law.get("presumed")
    leaders = [country for country, count in signs.items() if count == most]
    return leaders[0] if len(leaders) == 1 else None
