"""Whose law and whose courts the terms name."""

from collections.abc import Sequence

from klausel.report import Fact
from klausel.rules.engine import Rule, rulebook
from klausel.rules.names import places
from klausel.rules.residents import binds_residents_of, countries_named, covers, residents_bound
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

# Here a court in another town or state can be a day's journey away, though it is in the shopper's own country.
_LARGE_COUNTRIES = frozenset("AR AU BR CA CN DE ES FR ID IN IT JP MX PL SE TR US ZA".split())


def applicable_law(scopes: Scopes, facts: Sequence[Fact], country: str | None) -> str | None:
    """The one law that the terms choose. Failing a choice, that of the seller's seat, unless the shopper lives abroad.

    A law for the residents of some countries counts only for a shopper who is known to be one of them. An address is a
    seat only where the terms say that it is the seller's: it may also be that of a warehouse.
    """
    if choices := _choices_of_law(scopes, facts):
        regional = [fact for sentence, fact in choices if residents_bound(scopes, sentence)]
        if country is None:
            return None if regional else _only_value([fact for _, fact in choices])
        binding = [fact for sentence, fact in choices if binds_residents_of(country, scopes, sentence)]
        return _only_value([fact for fact in binding if fact in regional] or binding)
    seats = _statements_of("seller_country", facts)
    names_the_seller = _rule("names_the_seller", scopes)
    is_plain = any(names_the_seller.fires(scopes, _sentence_of(seat, scopes.terms)) for seat in seats)
    seat = _only_value(seats)
    return seat if is_plain and country in (None, seat) else None


def foreign_choice(scopes: Scopes, facts: Sequence[Fact], country: str) -> int | None:
    """The first sentence that puts this shopper under another country's law.

    Terms that choose the shopper's own law for some customers are taken to mean this one.
    """
    choices = _choices_of_law(scopes, facts)
    if any(fact.value == country for _, fact in choices):
        return None
    binding = (sentence for sentence, _ in choices if binds_residents_of(country, scopes, sentence))
    return min((sentence for sentence in binding if not _leaves_own_law(country, scopes, sentence)), default=None)


def country_of_court(scopes: Scopes, sentence: int, facts: Sequence[Fact]) -> str | None:
    """A sentence that names no place known to us, or only "our seat", means the seller's country, or else the law's."""
    text = scopes.terms.folded[sentence]
    named = places(text, scopes.terms.language)
    laws = [range(*match.span()) for match in _rule("law_or_language", scopes).matches(text)]
    of_courts = {place.id for place in named if not any(place.start in law for law in laws)}
    implied = _statements_of("seller_country", facts) or _statements_of("governing_law", facts)
    found = of_courts or {place.id for place in named} or {str(fact.value) for fact in implied}
    return found.pop() if len(found) == 1 else None


def names_courts_at_home(scopes: Scopes, sentence: int, facts: Sequence[Fact], country: str) -> bool:
    if country_of_court(scopes, sentence, facts) != country:
        return False
    return country not in _LARGE_COUNTRIES or _rule("courts_of_a_whole_country", scopes).fires(scopes, sentence)


def _choices_of_law(scopes: Scopes, facts: Sequence[Fact]) -> list[tuple[int, Fact]]:
    """Each with its sentence. The law of a payment service's own terms is none."""
    stated = ((_sentence_of(fact, scopes.terms), fact) for fact in _statements_of("governing_law", facts))
    return [each for each in stated if not _rule("law_of_a_partner", scopes).fires(scopes, each[0])]


def _leaves_own_law(country: str, scopes: Scopes, choice: int) -> bool:
    """Whether the same clause says something like "in the EU, the law of your country applies"."""
    terms = scopes.terms
    clause = int(terms.owners[choice])
    return any(
        _rule("law_of_your_home", scopes).fires(scopes, sentence)
        and covers(countries_named(terms.folded[sentence], terms.language), country)
        for sentence in range(*terms.firsts[clause : clause + 2])
    )


def _rule(name: str, scopes: Scopes) -> Rule:
    return rulebook(scopes.terms.language, "jurisdiction")[name]


def _statements_of(name: str, facts: Sequence[Fact]) -> list[Fact]:
    return [each for fact in facts if fact.id == name for each in (fact, *fact.conflicts)]


def _sentence_of(fact: Fact, terms: Terms) -> int:
    earlier = sum(sentence.end <= fact.start for sentence in terms.clauses[fact.clause].sentences)
    return int(terms.firsts[fact.clause]) + earlier


def _only_value(statements: list[Fact]) -> str | None:
    """None also where it holds only for some customers."""
    is_one = len({fact.value for fact in statements}) == 1 and not all(fact.limited for fact in statements)
    return str(statements[0].value) if is_one else None
