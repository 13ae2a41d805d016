"""At a glance: ten facts, each read from the sentence that states it and never filled in from the law."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from klausel.facts.display import display
from klausel.facts.quantities import Money, Period
from klausel.facts.rules import KINDS, RULEBOOKS, Kind, Rulebook
from klausel.facts.statements import Statement, passages, statements
from klausel.lang import language_data
from klausel.report import LANGUAGES, Clause, Fact, Language

__all__ = ["describe_facts", "key_facts"]

_MOST_CONFLICTS = 3


def describe_facts() -> list[dict[str, object]]:
    """Each fact's id and its name for shoppers, in the order to show them in."""
    return [
        {"id": kind.id, "name": {language: language_data(language, "facts")[kind.id]["name"] for language in LANGUAGES}}
        for kind in KINDS
    ]


def key_facts(clauses: Sequence[Clause], language: Language) -> tuple[Fact, ...]:
    """What the clauses state for consumers in the seller's home country."""
    text, book = list(passages(clauses)), RULEBOOKS[language]
    stated = {kind.id: list(statements(kind, text, book)) for kind in KINDS}
    homes = [str(law.value) for law in _clearest(stated["governing_law"])[:1]] + book.likely_homes
    stated["return_days"] = _beyond_withdrawal(stated["return_days"], _clearest(stated["withdrawal_days"]))
    stated = {fact: _clearest(_for_home(found, homes)) for fact, found in stated.items()}
    stated["return_costs"] = _with_shared_costs(stated["return_costs"], book)
    return tuple(
        _all_methods(kind, found) if kind.value == "methods" else _one_value(kind, found)
        for kind in KINDS
        if (found := stated[kind.id])
    )


def _clearest(found: list[Statement]) -> list[Statement]:
    best = min((statement.rank for statement in found), default=None)
    return [statement for statement in found if statement.rank == best]


def _for_home(found: list[Statement], homes: list[str]) -> list[Statement]:
    """Leaves out what is said of other countries. Without a better sign, home is the first that the shop names."""
    named = [country for statement in found for country in statement.countries]
    general = any(not statement.countries for statement in found)
    home = next((country for country in homes if country in named), None if general or not named else named[0])
    return [statement for statement in found if not statement.countries or home in statement.countries]


def _beyond_withdrawal(returns: list[Statement], withdrawal: list[Statement]) -> list[Statement]:
    """A shop that repeats the statutory period in its own words offers nothing voluntary."""
    statutory = _days(withdrawal[0]) if withdrawal else 0
    return [statement for statement in returns if _days(statement) > statutory or statement.wording == "extra"]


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
    return replace(_fact(kind, first), conflicts=tuple(conflicts[:_MOST_CONFLICTS]))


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
