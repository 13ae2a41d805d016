"""Marks what is written only for those who live in certain countries."""

from collections.abc import Sequence

from msgspec.structs import replace

from klausel.lang import Language
from klausel.lang.folding import folded
from klausel.report import Clause
from klausel.rules.engine import rulebook
from klausel.rules.names import countries
from klausel.rules.scopes import Scopes

EU = "EU"

# With Iceland, Liechtenstein and Norway, which share its consumer law.
_IN_THE_EU = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK".split()


def covers(places: Sequence[str], country: str) -> bool:
    return country in places or (EU in places and country in _IN_THE_EU)


def with_residents(scopes: Scopes) -> tuple[Clause, ...]:
    """By a clause's heading or part, its first sentence, or a lead-in above it, unless it turns to other people."""
    terms, turns_to_others = scopes.terms, rulebook(scopes.terms.language, "residents")["turns_to_others"]
    headings = {each for clause in terms.clauses for each in (clause.heading, clause.part)}
    by_heading = {heading: _residents(folded(heading), "heading", terms.language) for heading in headings}
    marked: list[Clause] = []
    lead_in: Clause | None = None  # such as "For residents of Canada, the following applies:"
    for number, clause in enumerate(terms.clauses):
        first, end = terms.firsts[number : number + 2].tolist()
        own = by_heading[clause.heading] or by_heading[clause.part] or residents_addressed(scopes, first)
        inherited = lead_in.residents_of if lead_in and clause.heading and lead_in.heading == clause.heading else ()
        residents = own or inherited
        if residents and any(turns_to_others.fires(scopes, each) for each in range(first + bool(own), end)):
            residents = ()
        marked.append(replace(clause, residents_of=residents) if residents else clause)
        if own or not residents:
            lead_in = marked[-1] if clause.text.endswith(":") else None
    return tuple(marked)


def residents_bound(scopes: Scopes, sentence: int) -> tuple[str, ...]:
    """Those of its clause, or else its own. Empty where it is for everybody."""
    return scopes.terms.clauses[scopes.terms.owners[sentence]].residents_of or residents_addressed(scopes, sentence)


def residents_addressed(scopes: Scopes, sentence: int) -> tuple[str, ...]:
    """Those to whom a sentence limits itself with its first words."""
    return _residents(scopes.terms.folded[sentence], "condition", scopes.terms.language)


def binds_residents_of(country: str, scopes: Scopes, sentence: int) -> bool:
    terms, residents = scopes.terms, residents_bound(scopes, sentence)
    exceptions = rulebook(terms.language, "residents")["exception"].matches(terms.folded[sentence])
    is_excepted = any(covers(countries_named(match[0], terms.language), country) for match in exceptions)
    return not is_excepted and (not residents or covers(residents, country))


def countries_named(text: str, language: Language) -> tuple[str, ...]:
    """With `EU` for the Union."""
    union = [EU] if any(rulebook(language, "residents")["european_union"].matches(text)) else []
    return tuple(dict.fromkeys(union + [name.id for name in countries(text, language)]))


def _residents(text: str, rule: str, language: Language) -> tuple[str, ...]:
    """Nobody where the text also speaks of those elsewhere: "outside the US" is no list of countries."""
    book = rulebook(language, "residents")
    match = next(book[rule].matches(text), None)
    if not match or any(book["elsewhere"].matches(text)) or any(book["qualified"].matches(match[0])):
        return ()
    return countries_named(match[0], language)
