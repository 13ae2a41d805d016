"""Marks what binds only businesses: single sentences, clauses, sections, or the whole document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from klausel.facts.patterns import compile_pattern, fold
from klausel.lang import language_data
from klausel.report import LANGUAGES, Clause, Language

_READ_CHARACTERS = 1_000  # of a sentence; whom it binds is said long before
_LIST_ITEM = re.compile(r"\(?[a-zäöü]|[-–•·*]")
_NUMBER = re.compile(r"\(?([0-9]{1,3}(?:\.[0-9]{1,3}){0,4})")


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
    cued = [text for sentences in texts for text in sentences if patterns.cued(text)]
    if _sells_to_businesses_only(clauses, cued, patterns):
        return tuple(_marked(clause, [True] * len(clause.sentences)) for clause in clauses)
    seller_is_trader = any(patterns.say("seller_is_trader", text) for text in cued)
    marked: list[Clause] = []
    lead_in: Clause | None = None  # a clause such as "For businesses:", whose list the next clauses may be
    for clause, sentences in zip(clauses, texts, strict=True):
        if lead_in and not _is_item_of(lead_in, clause, marked[-1]):
            lead_in = None
        inherited = lead_in is not None or _is_business_heading(_readable(clause.heading), patterns)
        marks = list(_sentence_marks(clause, sentences, inherited, seller_is_trader, patterns))
        if not lead_in and marks and marks[-1] and patterns.say("opens_list", " ".join(compress(sentences, marks))):
            lead_in = clause
        marked.append(_marked(clause, marks))
    return tuple(marked)


def _readable(text: str) -> str:
    return fold(text[:_READ_CHARACTERS]).replace("\n", " ")


def _sells_to_businesses_only(clauses: Sequence[Clause], cued: list[str], patterns: _Patterns) -> bool:
    if not any(patterns.say("whole_document", text) for text in cued):
        return False
    return not any(patterns.say("serves_consumers", fold(f"{clause.heading} {clause.text}")) for clause in clauses)


def _is_business_heading(heading: str, patterns: _Patterns) -> bool:
    return patterns.cued(heading) and patterns.say("heading", heading) and not patterns.say("not_heading", heading)


def _is_item_of(lead_in: Clause, clause: Clause, previous: Clause) -> bool:
    if clause.heading != lead_in.heading:
        return False
    if number := _number(clause):
        return number.startswith(f"{_number(lead_in)}.")
    return previous.text.endswith(":") or _LIST_ITEM.match(clause.number or clause.text) is not None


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
            # A paragraph that opens with the condition and keeps to one topic stays under it.
            in_passage |= patterns.say("opens_list", text) or (position == 0 and len(clause.topics) == 1)
        elif (in_passage or marked) and patterns.say("widens", text):
            in_passage = marked = False
        else:
            marked = in_passage or (marked and patterns.say("continues", text))
        yield marked


def _marked(clause: Clause, marks: list[bool]) -> Clause:
    if not any(marks):
        return clause
    sentences = tuple(replace(s, business_only=mark) for s, mark in zip(clause.sentences, marks, strict=True))
    return replace(clause, sentences=sentences, business_only=all(marks))
