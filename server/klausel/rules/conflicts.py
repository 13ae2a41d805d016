"""Judges the facts of several documents against each other."""

from collections.abc import Iterable

from msgspec.structs import replace

from klausel.report import Fact


def reconciled(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The first statement of a fact gives its value, and a later one with another value is its conflict.

    A limited value holds for a case of its own, so it contradicts nothing and stands beside the others.
    """
    by_id: dict[str, list[Fact]] = {}
    for fact in facts:
        by_id.setdefault(fact.id, []).append(fact)
    return tuple(fact for statements in by_id.values() for fact in _reconciled_statements(statements))


def _reconciled_statements(statements: list[Fact]) -> list[Fact]:
    general = _each_value_once(s for fact in statements if not fact.limited for s in (fact, *fact.conflicts))
    limited = _each_value_once(fact for fact in statements if fact.limited)
    if not general:
        return limited
    first, *rivals = general
    # Two lists, such as ways to pay, add to each other.
    conflicts = tuple(replace(rival, conflicts=()) for rival in rivals if not isinstance(rival.value, tuple))
    return [replace(first, conflicts=conflicts), *(fact for fact in limited if stated(fact) != stated(first))]


def stated(fact: Fact) -> tuple[object, ...]:
    """Equal for two facts that say the same."""
    return fact.id, fact.value, fact.unit


def _each_value_once(facts: Iterable[Fact]) -> list[Fact]:
    firsts: dict[tuple[object, ...], Fact] = {}
    for fact in facts:
        firsts.setdefault(stated(fact), fact)
    return list(firsts.values())
