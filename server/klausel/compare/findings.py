"""The facts and flags that changed. A model may read the same sentence in two ways, so only an edited one counts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from klausel.classify.flags import describe_flags
from klausel.compare.comparison import FactChange, FlagChange, Outcome, Stated
from klausel.compare.messages import message, placed
from klausel.compare.sides import Side
from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES, Language, language_data
from klausel.report import Fact, Flag, Match
from klausel.rules.facts.catalogue import FACT_TYPES


class _Statement(NamedTuple):
    stated: Stated
    is_edited: bool


class FindingsOfSide:
    """Those of one side."""

    def __init__(self, side: Side) -> None:
        self._side, edition = side, side.edition
        self._clauses = edition.report.clauses
        self._lines: defaultdict[int, list[int]] = defaultdict(list)
        for index, line in enumerate(edition.lines):
            if line.layout.role == "clause":
                self._lines[line.clause].append(index)
        self._edited_there = {
            word.sentence for index, word in enumerate(side.other.edition.words) if side.other.is_changed(index)
        }
        self.facts: defaultdict[str, list[Fact]] = defaultdict(list)
        for fact in (one for first in edition.report.facts for one in (first, *first.conflicts)):
            if fact.clause in self._lines:
                self.facts[fact.id].append(fact)
        self.flags: defaultdict[str, list[Match]] = defaultdict(list)
        for clause in self._lines:
            for flag in self._clauses[clause].flags:
                self.flags[flag.id].append(_place(flag, clause))

    def words(self, place: Match) -> list[int]:
        edition = self._side.edition
        return [
            word
            for line in self._lines[place.clause]
            if edition.lines[line].start < place.end
            for word in edition.line_words[line]
            if place.start <= edition.lines[line].start + edition.words[word].start < place.end
        ]

    def partners(self, place: Match) -> set[int]:
        return {to for word in self.words(place) if (to := self._side.partners[word]) is not None}

    def is_edited(self, place: Match) -> bool:
        there = (self._side.other.edition.words[to].sentence for to in self.partners(place))
        return any(map(self._side.is_changed, self.words(place))) or not self._edited_there.isdisjoint(there)

    def has_edits_like(self, fact: Fact) -> bool:
        """Whether a clause of the fact's topic was edited."""
        topic = self._clauses[fact.clause].topics[:1]
        akin = (n for n in self._lines if [t.id for t in topic] == [t.id for t in self._clauses[n].topics[:1]])
        return any(self.is_edited(Match(clause, 0, len(self._clauses[clause].text))) for clause in akin)

    def statement(self, fact: Fact, is_edited: bool = False) -> _Statement:
        place = _place(fact, fact.clause)
        stated = Stated(fact.value, fact.unit, fact.limited, fact.display, self.sentence(place), place)
        return _Statement(stated, is_edited or self.is_edited(place))

    def sentence(self, place: Match) -> str:
        return " ".join(self._clauses[place.clause].text[place.start : place.end].split())

    def citation(self, place: Match) -> str:
        return self._clauses[place.clause].citation

    def states_elsewhere(self, name: str) -> bool:
        """In a document that is not compared. A joined report has each value only once."""
        return not self.facts[name] and any(fact.id == name for fact in self._side.edition.report.facts)


def _place(finding: Fact | Flag, clause: int) -> Match:
    return Match(clause, finding.start, finding.end)


def fact_changes(old: FindingsOfSide, new: FindingsOfSide) -> Iterator[FactChange]:
    for name, fact_type in FACT_TYPES.items():
        if old.states_elsewhere(name) or new.states_elsewhere(name):
            continue
        # A list, such as the ways to pay, is gathered from more sentences than the one that it points to.
        lists = ((of, fact) for of in (old, new) for fact in of.facts[name] if isinstance(fact.value, tuple))
        is_edited = any(of.has_edits_like(fact) for of, fact in lists)
        olds, news = ([of.statement(fact, is_edited) for fact in of.facts[name]] for of in (old, new))
        before, after = _values(olds, news, fact_type.quoted), _values(news, olds, fact_type.quoted)
        # Of several sentences that say such a thing, a report has the clearest, which need not be the edited one.
        is_other_choice = fact_type.quoted and before and after and not all(_has_edit(own) for own in (olds, news))
        if before.keys() != after.keys() and not is_other_choice:
            kind: Outcome = "changed" if before and after else "added" if after else "removed"
            values = tuple(before.values()), tuple(after.values())
            display = {language: _worded(*values, language, fact_type.quoted) for language in LANGUAGES}
            yield FactChange(name, kind, *values, display)


def _has_edit(statements: Sequence[_Statement]) -> bool:
    return any(is_edited for _, is_edited in statements)


def _values(own: Sequence[_Statement], others: Sequence[_Statement], is_quoted: bool) -> dict[object, Stated]:
    """What a sentence that is in both editions states, both state."""
    shared = (replace(stated, place=None) for stated, is_edited in others if not is_edited)
    values: dict[object, Stated] = {}
    for stated in (*(stated for stated, _ in own), *shared):
        if isinstance(stated.value, tuple):
            gist: object = frozenset(stated.value)
        else:
            gist = stated.sentence if is_quoted else (stated.value, stated.display.get(FALLBACK_LANGUAGE))
        values.setdefault((gist, stated.limited), stated)
    return values


def _worded(old: Sequence[Stated], new: Sequence[Stated], language: Language, is_quoted: bool) -> str:
    words = language_data(language, "compare")["words"]
    if is_quoted and old and new:
        return words["reworded"]

    def listed(values: Sequence[Stated]) -> str:
        shown = ((one.display.get(language, str(one.value)), one.limited) for one in values)
        return "; ".join(words["limited"].format(text) if limited else text for text, limited in shown)

    before, after = listed(old) or words["not_found"], listed(new) or words["not_found"]
    (count, _, unit), new_unit = before.partition(" "), after.partition(" ")[2]
    shares_unit = unit == new_unit and count[0].isdigit() and after[0].isdigit()
    return f"{count if shares_unit else before} → {after}"


def flag_changes(old: FindingsOfSide, new: FindingsOfSide) -> Iterator[FlagChange]:
    for flag in describe_flags():
        gone, come = _unmatched(old, new, flag["id"]), _unmatched(new, old, flag["id"])
        # One that went and one that came are the same, rewritten.
        yield from (_flag_change(flag, "added", place, new, old) for place in come[len(gone) :])
        yield from (_flag_change(flag, "removed", place, old, new) for place in gone[len(come) :])


def _flag_change(
    flag: dict[str, Any], kind: Literal["added", "removed"], place: Match, own: FindingsOfSide, other: FindingsOfSide
) -> FlagChange:
    elsewhere = bool(other.flags[flag["id"]])
    display = placed(message(f"flag_{kind}{'_elsewhere' * elsewhere}", name=flag["name"]), own.citation(place))
    return FlagChange(flag["id"], kind, display, own.sentence(place), place, elsewhere)


def _unmatched(own: FindingsOfSide, other: FindingsOfSide, name: str) -> list[Match]:
    flagged = {word for place in other.flags[name] for word in other.words(place)}
    return [place for place in own.flags[name] if own.is_edited(place) and flagged.isdisjoint(own.partners(place))]
