"""How far a restriction to businesses reaches: to the next sentence, a list, a section, or the whole terms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from klausel.lang.folding import folded
from klausel.report import Clause
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes

_OPENING_CLAUSES = 8
_LIST_ITEM = re.compile(r"\(?[a-zäöü]|[-–•·*]")
_NUMBER = re.compile(r"(?:\(|§ ?)?([0-9]{1,3}(?:\.[0-9]{1,3}){0,4})")


@dataclass(frozen=True, slots=True)
class Restrictions:
    """What says in its own words that it is for businesses only."""

    sentences: frozenset[int]
    headings: frozenset[str]  # as the clauses spell them, and parts too


def marked_clauses(scopes: Scopes, restrictions: Restrictions) -> tuple[Clause, ...]:
    """A clause is for businesses only if all its sentences are."""
    terms = scopes.terms
    if _serves_only_businesses(scopes, restrictions):
        return tuple(_marked(clause, [True] * len(clause.sentences)) for clause in terms.clauses)
    opens_list = rulebook(terms.language, "audience")["opens_list"]
    marked: list[Clause] = []
    lead_in: Clause | None = None  # such as "For businesses:", whose list the next clauses may be
    for number, in_section in enumerate(_in_restricted_section(terms.clauses, restrictions.headings)):
        clause, own = terms.clauses[number], range(*terms.firsts[number : number + 2])
        if lead_in and not _is_item_of(lead_in, clause, marked[-1]):
            lead_in = None
        marks = list(_sentence_marks(scopes, own, restrictions.sentences, in_section or lead_in is not None))
        stating = restrictions.sentences.intersection(own)
        if not lead_in and any(marks[-1:]) and any(opens_list.fires(scopes, sentence) for sentence in stating):
            lead_in = clause
        marked.append(_marked(clause, marks))
    return tuple(marked)


def _serves_only_businesses(scopes: Scopes, restrictions: Restrictions) -> bool:
    """A mistake here hides every fact and flag. So the terms must say it, and nothing may suggest otherwise."""
    terms, book = scopes.terms, rulebook(scopes.terms.language, "audience")
    titles = restrictions.headings.intersection((terms.clauses[0].part, terms.clauses[0].heading))
    opening = range(terms.firsts[: _OPENING_CLAUSES + 1][-1])
    is_claimed = any(book["serves_only_businesses"].fires(scopes, sentence) for sentence in opening) or any(
        any(book["names_the_terms"].matches(folded(title))) for title in titles
    )
    texts = chain(terms.folded, (folded(clause.part) for clause in terms.clauses))
    return is_claimed and not any(any(book["serves_consumers"].matches(text)) for text in texts)


def _in_restricted_section(clauses: Sequence[Clause], restricted: frozenset[str]) -> Iterator[bool]:
    section = None  # "7.", which takes in the headings 7.1 and 7.2
    for clause in clauses:
        number = _NUMBER.match(clause.heading)
        if not (section and number and f"{number[1]}.".startswith(section)):
            section = f"{number[1]}." if number and clause.heading in restricted else None
        yield section is not None or clause.heading in restricted or clause.part in restricted


def _is_item_of(lead_in: Clause, clause: Clause, previous: Clause) -> bool:
    if clause.heading != lead_in.heading:
        return False
    if _LIST_ITEM.match(clause.text) or clause.number.rstrip(").")[-1:].islower():
        return True
    if _number(clause) not in ("", _number(lead_in)):
        return _number(clause).startswith(f"{_number(lead_in)}.")
    return bool(_number(lead_in)) or previous.text.endswith(":")  # a numbered item runs until the next number


def _number(clause: Clause) -> str:
    match = _NUMBER.match(clause.text) or _NUMBER.match(clause.number)
    return match[1] if match else ""


def _sentence_marks(scopes: Scopes, sentences: range, restricted: frozenset[int], inherited: bool) -> Iterator[bool]:
    """A clause that opens with a restriction stays under it. Further down, one reaches only what refers back to it."""
    book = rulebook(scopes.terms.language, "audience")
    turns = book["turns_to_everybody"], book["turns_to_the_other_case"]
    to_the_end, marked = inherited, False
    for sentence in sentences:
        if sentence in restricted:
            marked = True
            to_the_end |= sentence == sentences.start or book["opens_list"].fires(scopes, sentence)
        elif (to_the_end or marked) and any(rule.fires(scopes, sentence) for rule in turns):
            to_the_end = marked = False
        else:
            marked = to_the_end or (marked and book["continues"].fires(scopes, sentence))
        yield marked


def _marked(clause: Clause, marks: list[bool]) -> Clause:
    if not any(marks):
        return clause
    sentences = tuple(replace(s, business_only=mark) for s, mark in zip(clause.sentences, marks, strict=True))
    return replace(clause, sentences=sentences, business_only=all(marks))
