"""From weighed claims to the facts that are shown."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from klausel.classify.facts.candidates import Candidate
from klausel.classify.facts.claims import Claim, Judged
from klausel.inference.sparse import Floats
from klausel.report import Fact
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel.rules.facts.caveats import is_open_ended
from klausel.rules.facts.display import display, unit
from klausel.rules.quantities import Period
from klausel.segment.passages import passage
from klausel.segment.terms import Terms

RIGHT = 0.7  # the least chance of being right at which a value is shown
LIMITED = 0.22  # less, since a needless "in some cases" costs a glance, and a missing one misleads
_LATER = 0.2  # of the judge's score, that a later place must gain to be shown instead
# Who believes one of these does nothing, and loses a right or pays on if it is wrong.
_COSTLY = {("withdrawal_days", 0), ("return_days", 0), ("auto_renewal", False)}
_RIGHT_IF_COSTLY = 0.85
_TRUE_EVERYWHERE = ("seller", "seller_country")


class Chosen(NamedTuple):
    claim: Claim
    chance: float
    limited: bool


def chosen(found: Sequence[Claim], chances: Floats) -> Iterator[Chosen]:
    """`chances` are those of being wrong, plain and limited."""
    for claim, (wrong, _, limited) in zip(found, chances.tolist(), strict=True):
        if 1 - wrong >= (_RIGHT_IF_COSTLY if (claim.fact, claim.value) in _COSTLY else RIGHT):
            is_limited = limited >= LIMITED * (1 - wrong)
            yield Chosen(claim, 1 - wrong, is_limited and not FACT_TYPES[claim.fact].quoted)


def as_fact(choice: Chosen, candidate: Candidate, terms: Terms) -> Fact:
    fact_type, sentence = FACT_TYPES[choice.claim.fact], terms.sentences[candidate.sentence]
    reading = candidate.mention.reading if candidate.mention else None
    value = (str(choice.claim.value),) if fact_type.measure == "method" else choice.claim.value
    owner, shown = int(terms.owners[candidate.sentence]), display(fact_type.id, value, reading)
    clause = terms.clauses[owner]
    is_regional = bool(clause.residents_of) and fact_type.id not in _TRUE_EVERYWHERE
    limited = choice.limited or is_regional or (fact_type.in_full and _is_open_ended(candidate, terms))
    place = candidate.sentence - int(terms.firsts[owner])
    start, end = passage(clause, place) if fact_type.quoted else (sentence.start, sentence.end)
    return Fact(fact_type.id, value, owner, start, end, shown, unit(fact_type, reading), limited)


def _is_open_ended(candidate: Candidate, terms: Terms) -> bool:
    mention = candidate.mention
    if not mention or (isinstance(mention.reading, Period) and mention.reading.low < mention.reading.high):
        return False  # "from 2 to 4 days" has its upper bound
    return is_open_ended(mention.left, mention.right, terms.language)


def statements(choices: Sequence[Chosen], judged: Judged, terms: Terms) -> list[tuple[Chosen, Fact]]:
    """In the order of the text."""
    places = sorted(((judged.candidates[shown_place(one.claim, judged)[0]], one) for one in choices), key=_position)
    return [(choice, as_fact(choice, candidate, terms)) for candidate, choice in places]


def shown_place(claim: Claim, judged: Judged) -> tuple[int, int]:
    """The clearest, or an earlier one that is nearly as clear: terms state a fact first, and refer to it later."""
    clear = [place for place in claim.places if judged.scores[place] > 0] or claim.places[:1]
    clear.sort(key=lambda place: judged.candidates[place[0]].sentence)
    scores = [judged.scores[place] - _LATER * math.log1p(rank) for rank, place in enumerate(clear)]
    return clear[scores.index(max(scores))]


def _position(place: tuple[Candidate, Chosen]) -> tuple[int, int]:
    candidate, _ = place
    return candidate.sentence, candidate.mention.reading.start if candidate.mention else 0
