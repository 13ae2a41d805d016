"""The one pattern engine: named rules from `lang/<language>/rules/`, each with its examples beside it."""

import math
from collections.abc import Iterator
from functools import cache
from re import Match
from typing import Annotated

from msgspec import Meta

from klausel.lang import Language, Record, language_file
from klausel.lang.folding import folded
from klausel.rules.patterns import MONEY, PERIOD, Pattern, compiled, expanded
from klausel.rules.quantities import periods, sums_of_money
from klausel.rules.scopes import SCOPES, Scope, Scopes


class Bounds(Record, frozen=True):
    least: float = 0
    most: float = math.inf


class RuleSource(Record, frozen=True):
    """A rule as it is written. In an example, "¶" starts a new clause, and "Heading ▸" stands before one."""

    fires: Annotated[list[str], Meta(min_length=1)]
    says: Pattern = ""  # of the sentence itself
    quiet: list[str] = []
    needs: dict[Scope, Pattern] = {}  # each must also occur in that much of the text around the sentence
    unless: dict[Scope, Pattern] = {}  # and none of these
    days: Bounds | None = None  # the periods that `{period}` stands for in `says`, in calendar days
    amount: Bounds | None = None  # the sums that `{money}` stands for
    cues: list[str] = []  # a sentence without any of these strings is passed over unsearched

    def __post_init__(self) -> None:
        if not (self.says or self.needs):
            raise ValueError("A rule without `says` or `needs` would fire on everything")


class Rule:
    def __init__(self, name: str, source: RuleSource, language: Language) -> None:
        self.name, self.source, self._language = name, source, language
        self._says = expanded(source.says, language)
        self._cues = [folded(cue) for cue in source.cues]
        self._conditions = [
            (scope, expanded(patterns[scope], language), wanted)
            for scope in SCOPES
            for patterns, wanted in ((source.needs, True), (source.unless, False))
            if scope in patterns
        ]

    def fires(self, scopes: Scopes, sentence: int) -> bool:
        text = scopes.terms.folded[sentence]
        return (
            (not self._cues or any(cue in text for cue in self._cues))
            and compiled(self._says).search(self._with_quantities_marked(text)) is not None
            and all(scopes.say(pattern, scope, sentence) == wanted for scope, pattern, wanted in self._conditions)
        )

    def sentences(self, scopes: Scopes) -> list[int]:
        """All on which it fires. A rule that is used so needs `cues` to be quick."""
        tried = sorted(scopes.holding(self._cues)) if self._cues else range(len(scopes.terms.sentences))
        return [sentence for sentence in tried if self.fires(scopes, sentence)]

    def matches(self, text: str) -> Iterator[Match[str]]:
        """Where `says` occurs in a folded text, for rules that read a name from it."""
        return compiled(self._says).finditer(text)

    def _with_quantities_marked(self, text: str) -> str:
        if days := self.source.days:
            found = periods(text, self._language)
            text = _marked(
                text, PERIOD, [(p.start, p.end) for p in found if days.least <= p.calendar_days <= days.most]
            )
        if amount := self.source.amount:
            sums = sums_of_money(text, self._language)
            text = _marked(text, MONEY, [(s.start, s.end) for s in sums if amount.least <= s.amount <= amount.most])
        return text


def _marked(text: str, mark: str, spans: list[tuple[int, int]]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return mark.join(text[start:end] for start, end in zip(starts, ends, strict=True))


@cache
def rulebook(language: Language, concern: str) -> dict[str, Rule]:
    """A misspelt key or phrase is an error here. The tests run every rule's examples."""
    sources = language_file(language, f"rules/{concern}", dict[str, RuleSource])
    return {name: Rule(name, source, language) for name, source in sources.items()}
