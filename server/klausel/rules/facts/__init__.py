"""At a glance: ten facts, each read from the sentence that states it and never filled in from the law."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from klausel.lang import Language
from klausel.report import Clause, Fact
from klausel.rules.facts.display import display
from klausel.rules.facts.rules import KINDS, RULEBOOKS, Kind, Rulebook
from klausel.rules.facts.statements import Passage, Statement, passages, statements
from klausel.rules.quantities import Money, Period

__all__ = ["key_facts"]

_MOST_CONFLICTS = 3
_USUAL_WARRANTY_MONTHS = 24


def key_facts(clauses: Sequence[Clause], language: Language) -> tuple[Fact, ...]:
    """What the clauses state for consumers in the seller's home country."""
    text, book = list(passages(clauses)), RULEBOOKS[language]
    stated = {kind.id: list(statements(kind, text, book)) for kind in KINDS}
    law = next((str(statement.value) for statement in _clearest(stated["governing_law"])), None)
    stated["warranty_months"] = _for_new_goods(stated["warranty_months"], stated["warranty_used_months"], law)
    stated["return_days"] = _beyond_withdrawal(stated["return_days"], _clearest(stated["withdrawal_days"]))
    home = law or _country_served(text, book)
    stated = {fact: _clearest(_for_home(found, home or _likely_home(found, book))) for fact, found in stated.items()}
    stated["return_costs"] = _with_shared_costs(stated["return_costs"], book)
    return tuple(
        _all_methods(kind, found) if kind.value == "methods" else _one_value(kind, found)
        for kind in KINDS
        if (found := stated[kind.id])
    )


def _clearest(found: list[Statement]) -> list[Statement]:
    best = min((statement.rank for statement in found), default=None)
    return [statement for statement in found if statement.rank == best]


def _for_home(found: list[Statement], home: str | None) -> list[Statement]:
    return [statement for statement in found if not statement.countries or home in statement.countries]


def _country_served(text: list[Passage], book: Rulebook) -> str | None:
    """A shop delivers "within" its own country and "to" the others."""
    on_delivery = (passage for passage in text if "delivery" in passage.topics)
    areas = (area[0] for p in on_delivery for line in (*p.above, p.text) for area in book.served_area.finditer(line))
    return next((country for area in areas for _, _, country in book.countries.find(area)), None)


def _likely_home(found: list[Statement], book: Rulebook) -> str | None:
    """Where nothing else tells: the language's main country, else the first one named, unless a general rule stands."""
    named = [country for statement in found for country in statement.countries]
    if book.main_country in named:
        return book.main_country
    return named[0] if named and all(statement.countries for statement in found) else None


def _beyond_withdrawal(returns: list[Statement], withdrawal: list[Statement]) -> list[Statement]:
    """A shop that repeats the statutory period in its own words offers nothing voluntary."""
    statutory = _days(withdrawal[0]) if withdrawal else 0
    return [statement for statement in returns if _days(statement) > statutory or statement.wording == "extra"]


def _for_new_goods(found: list[Statement], used: list[Statement], law: str | None) -> list[Statement]:
    """Leaves out the shorter period for used goods where it is repeated, and a guarantee beside a statutory period."""
    shortened = {statement.value for statement in used} - {_USUAL_WARRANTY_MONTHS}
    promise_counts = law in (None, "US")  # elsewhere the law gives buyers a period of its own
    return [s for s in found if s.value not in shortened and (promise_counts or s.wording != "promise")]


def _days(statement: Statement) -> int:
    return statement.quantity.days if isinstance(statement.quantity, Period) else 0


def _with_shared_costs(found: list[Statement], book: Rulebook) -> list[Statement]:
    """Terms that make each side pay, in one breath or under a condition, do not contradict themselves: it depends."""
    payers = {statement.value: statement for statement in reversed(found)}
    if len(payers) > 1:
        in_one_clause = len({statement.passage.clause for statement in payers.values()}) == 1
        if in_one_clause or any(book.conditional.search(statement.passage.text) for statement in payers.values()):
            return [replace(found[0], value="depends")]
    return found


def _one_value(kind: Kind, found: list[Statement]) -> Fact:
    """The value that is stated first. Another sentence with another value is a conflict."""
    first, *others = found
    rivals = {other.value: other for other in reversed(others) if other.passage != first.passage}
    conflicts = [_fact(kind, rival) for value, rival in reversed(rivals.items()) if value != first.value]
    return structs.replace(_fact(kind, first), conflicts=tuple(conflicts[:_MOST_CONFLICTS]))


def _all_methods(kind: Kind, found: list[Statement]) -> Fact:
    """Every method that is offered anywhere, placed at the sentence that names the most."""
    offers = dict.fromkeys((statement.passage, str(statement.value)) for statement in found)
    [(fullest, _)] = Counter(passage for passage, _ in offers).most_common(1)
    methods = tuple(dict.fromkeys(method for _, method in offers))
    return _fact(kind, replace(found[0], value=methods, passage=fullest))


def _fact(kind: Kind, statement: Statement) -> Fact:
    value, place, quantity = statement.value, statement.passage, statement.quantity
    unit = quantity.currency if isinstance(quantity, Money) else None
    if isinstance(quantity, Period):  # the unit of the value; `display` keeps the shop's weeks and years
        unit = "working_days" if (kind.value, quantity.unit) == ("days", "working_days") else kind.value
    shown = display(kind.id, value, quantity, statement.wording)
    return Fact(kind.id, value, place.clause, place.start, place.end, shown, unit)
