"""Whose law plainly applies, so that no statute is cited to a shopper whom it does not protect."""

from collections.abc import Sequence

from klausel.report import Fact


def applicable_law(facts: Sequence[Fact]) -> str | None:
    return next((str(fact.value) for fact in facts if fact.id == "governing_law" and not fact.conflicts), None)
