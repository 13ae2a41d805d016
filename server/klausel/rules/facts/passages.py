"""Each sentence with what it is read under: tables, lists and FAQs say little in the line itself."""

from itertools import pairwise
from typing import NamedTuple

from klausel.rules.facts.caveats import is_open_question
from klausel.segment.terms import Terms

_LONGEST_CONTEXT = 200  # characters of a heading or a lead-in that are read
_LONGEST_CLAUSE = 800
_LIST_ITEM = 120  # a lead-in reaches past its own clause only to lines shorter than this


class Passage(NamedTuple):
    """All folded."""

    text: str
    heading: str
    lead_in: str  # the question or the "…:" line that it stands under
    before: str  # the sentence before, under the same heading
    clause: str
    opens_section: bool
    only_asks: bool = False  # a question that is not answered with yes


def passages(terms: Terms) -> list[Passage]:
    count = len(terms.sentences)
    owners, texts = terms.owners.tolist(), terms.folded
    headings = [texts[count + owner][:_LONGEST_CONTEXT] for owner in owners]
    clauses = [" ".join(texts[first:end])[:_LONGEST_CLAUSE] for first, end in pairwise(terms.firsts.tolist())]
    found = []
    lead_in, lead_in_owner = "", -1
    for number, (text, heading, owner) in enumerate(zip(texts, headings, owners, strict=False)):
        opens = number == 0 or headings[number - 1] != heading
        before = "" if opens else texts[number - 1]
        is_lead_in = text.endswith((":", "?"))
        follows_lead_in = before.endswith((":", "?"))
        if opens or is_lead_in or not (follows_lead_in or owner == lead_in_owner or len(text) < _LIST_ITEM):
            lead_in = ""
        only_asks = is_open_question(text, texts[number + 1] if number + 1 < count else "", terms.language)
        found.append(Passage(text, heading, lead_in, before, clauses[owner], opens, only_asks))
        if is_lead_in:
            lead_in, lead_in_owner = text[-_LONGEST_CONTEXT:], owner
    return found
