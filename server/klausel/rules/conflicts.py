"""Judges several statements of one fact, in one document or in merged ones: the same, two cases, or a conflict."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from klausel.report import Fact
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel.rules.facts.display import display

_MOST_CONFLICTS = 3


def reconciled(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """In the catalogue's order. The first statement of a fact gives its value, and one that contradicts it a conflict.

    A limited value holds for a case of its own, so it contradicts nothing and stands beside the others.
    """
    by_id: dict[str, list[Fact]] = {name: [] for name in FACT_TYPES}
    for fact in facts:
        by_id.setdefault(fact.id, []).extend([replace(fact, conflicts=()), *fact.conflicts])
    return tuple(fact for statements in by_id.values() if statements for fact in _reconciled_statements(statements))


def stated(fact: Fact) -> tuple[object, ...]:
    """Equal for two facts that say the same."""
    return fact.id, fact.value, fact.unit


def _reconciled_statements(statements: list[Fact]) -> list[Fact]:
    if all(isinstance(fact.value, tuple) for fact in statements):
        return _joined_lists(statements)
    general = _each_value_once(fact for fact in statements if not fact.limited)
    known = set(map(stated, general))
    limited = _each_value_once(fact for fact in statements if fact.limited and stated(fact) not in known)
    if len(general) + len(limited) > 1 and _are_cases(general, limited):
        return _shared_costs([replace(fact, limited=True) for fact in general] + limited)
    return [replace(general[0], conflicts=tuple(general[1 : 1 + _MOST_CONFLICTS]))] if general else limited


def _are_cases(general: list[Fact], limited: list[Fact]) -> bool:
    """Once a case has its own value, the other holds only for the rest. And no clause contradicts itself."""
    fact_type = FACT_TYPES.get((general + limited)[0].id)
    in_one_clause = len({fact.clause for fact in general}) < len(general)
    return bool(limited) or in_one_clause or (fact_type is not None and fact_type.by_case)


def _shared_costs(cases: list[Fact]) -> list[Fact]:
    """A sentence that makes each side pay in some case is shown once."""
    first = cases[0]
    if first.id == "return_costs" and len({(fact.clause, fact.start) for fact in cases}) == 1:
        return [replace(first, value="depends", display=display(first.id, "depends"))]
    return cases


def _joined_lists(statements: list[Fact]) -> list[Fact]:
    """Ways to pay add to each other. Those that only some may use stay apart."""
    joined, known = [], set[str]()
    for limited in (False, True):
        lists = [(fact, fact.value) for fact in statements if fact.limited == limited and isinstance(fact.value, tuple)]
        offers = [(fact, item) for fact, items in lists for item in items if item not in known]
        if offers:
            value = tuple(dict.fromkeys(item for _, item in offers))
            counts = Counter((fact.clause, fact.start) for fact, _ in offers)
            fullest = max((fact for fact, _ in offers), key=lambda fact: counts[fact.clause, fact.start])
            joined.append(replace(fullest, value=value, display=display(fullest.id, value)))
            known.update(value)
    return joined


def _each_value_once(facts: Iterable[Fact]) -> list[Fact]:
    firsts: dict[tuple[object, ...], Fact] = {}
    for fact in facts:
        firsts.setdefault(stated(fact), fact)
    return list(firsts.values())
