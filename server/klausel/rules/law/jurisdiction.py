"""Whose law and whose courts the terms name."""

from collections.abc import Sequence

from klausel.report import Fact
from klausel.rules.law.circumstances import Circumstances
from klausel.rules.names import places
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

# Here a court in another town or state can be a day's journey away, though it is in the shopper's own country.
_LARGE_COUNTRIES = frozenset("AR AU BR CA CN DE ES FR ID IN IT JP MX PL SE TR US ZA".split())
_NAMES_THE_SELLER = Circumstances(needs=("names_the_seller",))
_COURTS_OF_A_WHOLE_COUNTRY = Circumstances(needs=("courts_of_a_whole_country",))


def statements_of(name: str, facts: Sequence[Fact]) -> list[Fact]:
    return [each for fact in facts if fact.id == name for each in (fact, *fact.conflicts)]


def sentence_of(fact: Fact, terms: Terms) -> int:
    earlier = sum(sentence.end <= fact.start for sentence in terms.clauses[fact.clause].sentences)
    return int(terms.firsts[fact.clause]) + earlier


def applicable_law(scopes: Scopes, facts: Sequence[Fact], country: str | None) -> str | None:
    """The one law that the terms choose. Failing a choice, that of the seller's seat, unless the shopper lives abroad.

    An address is a seat only where the terms say that it is the seller's: it may also be that of a warehouse.
    """
    if chosen := statements_of("governing_law", facts):
        return _only_value(chosen)
    seats = statements_of("seller_country", facts)
    is_plain = any(_NAMES_THE_SELLER.hold(scopes, sentence_of(seat, scopes.terms)) for seat in seats)
    seat = _only_value(seats)
    return seat if is_plain and country in (None, seat) else None


def names_courts_at_home(scopes: Scopes, sentence: int, facts: Sequence[Fact], country: str) -> bool:
    """A sentence that names no place known to us, or only "our seat", means the seller's country."""
    named = {place.id for place in places(scopes.terms.folded[sentence], scopes.terms.language)}
    implied = statements_of("seller_country", facts) or statements_of("governing_law", facts)
    if (named or {str(fact.value) for fact in implied}) != {country}:
        return False
    return country not in _LARGE_COUNTRIES or _COURTS_OF_A_WHOLE_COUNTRY.hold(scopes, sentence)


def _only_value(statements: list[Fact]) -> str | None:
    """None also where it holds only for some customers."""
    is_one = len({fact.value for fact in statements}) == 1 and not all(fact.limited for fact in statements)
    return str(statements[0].value) if is_one else None
