"""Marks what binds only businesses: single sentences, clauses, sections, or the whole document."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress

from msgspec.structs import replace

from klausel.lang import LANGUAGES, Language, language_data
from klausel.report import Clause
from klausel.rules.facts.patterns import compile_pattern, fold

_READ_CHARACTERS = 1_000  # of a sentence; whom it binds is said long before
_OPENING_CLAUSES = 5
_WHO_MAY_BUY = {"scope", "eligibility", "orderRestrictions", "definition:customer", "definition:entrepreneur"}
_LIST_ITEM = re.compile(r"\(?[a-zäöü]|[-–•·*]")
_NUMBER = re.compile(r"(?:\(|§ ?)?([0-9]{1,3}(?:\.[0-9]{1,3}){0,4})")


class _Patterns:
    def __init__(self, language: Language) -> None:
        data = language_data(language, "audience")
        self.cues = [fold(cue) for cue in data["cues"]]
        self._compiled = {key: compile_pattern(data[key], data["terms"]) for key in data.keys() - {"cues", "terms"}}

    def cued(self, text: str) -> bool:
        return any(map(text.__contains__, self.cues))

    def say(self, key: str, text: str) -> bool:
        return self._compiled[key].search(text) is not None


_PATTERNS = {language: _Patterns(language) for language in LANGUAGES}


def mark_business_only(clauses: Sequence[Clause], language: Language) -> tuple[Clause, ...]:
    """A clause is for businesses only if all its sentences are; one that binds both sorts of customer is not."""
    patterns = _PATTERNS[language]
    texts = [[_readable(clause.text[s.start : s.end]) for s in clause.sentences] for clause in clauses]
    if _sells_to_businesses_only(clauses, texts, patterns):
        return tuple(_marked(clause, [True] * len(clause.sentences)) for clause in clauses)
    seller_is_trader = any(patterns.say("seller_is_trader", text) for text in filter(patterns.cued, chain(*texts)))
    marked: list[Clause] = []
    lead_in: Clause | None = None  # a clause such as "For businesses:", whose list the next clauses may be
    in_section = _in_business_section(clauses, patterns)
    for clause, sentences, under_heading in zip(clauses, texts, in_section, strict=True):
        if lead_in and not _is_item_of(lead_in, clause, marked[-1]):
            lead_in = None
        inherited = under_heading or lead_in is not None
        marks = list(_sentence_marks(clause, sentences, inherited, seller_is_trader, patterns))
        if (
            not lead_in
            and marks
            and marks[-1]
            and any(patterns.say("opens_list", s) for s in compress(sentences, marks))
        ):
            lead_in = clause
        marked.append(_marked(clause, marks))
    return tuple(marked)


def _readable(text: str) -> str:
    return fold(text[:_READ_CHARACTERS]).replace("\n", " ")


def _sells_to_businesses_only(clauses: Sequence[Clause], texts: list[list[str]], patterns: _Patterns) -> bool:
    """A mistake here would hide every fact and flag, so any sign that consumers are served outweighs the claim."""
    on_scope = (
        sentences
        for index, (clause, sentences) in enumerate(zip(clauses, texts, strict=True))
        if index < _OPENING_CLAUSES or any(topic.id in _WHO_MAY_BUY for topic in clause.topics)
    )
    claims = (text for text in filter(patterns.cued, chain(*on_scope)) if patterns.say("whole_document", text))
    if all(patterns.say("only_a_part", claim) for claim in claims):
        return False
    headings = (_readable(clause.heading) for clause in clauses)
    return not any(patterns.say("serves_consumers", text) for text in chain(headings, *texts))


def _in_business_section(clauses: Sequence[Clause], patterns: _Patterns) -> Iterator[bool]:
    section = None  # "7.", which takes in the headings 7.1 and 7.2
    for clause in clauses:
        heading = _readable(clause.heading)
        number = _NUMBER.match(heading)
        if not (section and number and number[1].startswith(section)):
            section = None
        named = _names_businesses(heading, patterns)
        if named and number and not section:
            section = f"{number[1]}."
        in_part = _names_businesses(_readable(clause.part), patterns) and not patterns.say("not_heading", heading)
        yield named or in_part or section is not None


def _names_businesses(heading: str, patterns: _Patterns) -> bool:
    return patterns.cued(heading) and patterns.say("heading", heading) and not patterns.say("not_heading", heading)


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


def _sentence_marks(
    clause: Clause, sentences: list[str], inherited: bool, seller_is_trader: bool, patterns: _Patterns
) -> Iterator[bool]:
    in_passage, marked = inherited, False
    for position, text in enumerate(sentences):
        limited = patterns.cued(text) and (
            patterns.say("condition", text) or (not seller_is_trader and patterns.say("subject", text))
        )
        if limited and not patterns.say("also_others", text):
            marked = True
            # A paragraph that opens with the condition and keeps to one subject stays under it.
            in_passage |= patterns.say("opens_list", text) or (position == 0 and _keeps_to_one_subject(clause))
        elif (in_passage or marked) and patterns.say("widens", text):
            in_passage = marked = False
        else:
            marked = in_passage or (marked and patterns.say("continues", text))
        yield marked


def _keeps_to_one_subject(clause: Clause) -> bool:
    """A clause on defects goes on to the damages that it leaves untouched, which is no new subject."""
    subjects = {topic.id.partition(":")[0] for topic in clause.topics}
    return len(subjects) == 1 or subjects == {"warranty", "liabilityScope"}


def _marked(clause: Clause, marks: list[bool]) -> Clause:
    if not any(marks):
        return clause
    sentences = tuple(replace(s, business_only=mark) for s, mark in zip(clause.sentences, marks, strict=True))
    return replace(clause, sentences=sentences, business_only=all(marks))
