"""Reads the rules of `lang/<language>/flags.toml` and tries them on sentences."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from klausel.classify.flags.classifier import Classifier
from klausel.classify.flags.terms import SCOPES, Scope, Terms
from klausel.lang import Language, language_data
from klausel.lang.notation import expanded
from klausel.rules.quantities import Period, periods

_PERIOD = "⏱"  # stands for a period of the length that a rule looks for
_GAP = ".{0,80}"
_CALENDAR_DAYS_PER_WORKING_DAY = 7 / 5

Conditions = tuple[tuple[Scope, re.Pattern[str]], ...]


@dataclass(frozen=True, slots=True)
class Rule:
    kind: str
    cues: tuple[str, ...]  # it tries the sentences that hold one of these
    learned: str | None  # a tag of which the classifier has to be sure as well
    says: re.Pattern[str]
    days: tuple[float, float] | None  # the shortest and longest period that `{period}` stands for in `says`
    needs: Conditions
    unless: Conditions
    not_under: tuple[str, ...]  # countries under whose law such a clause is nothing unusual

    def matches(self, terms: Terms) -> list[int]:
        """The numbers of the sentences that fit, leaving the classifier aside."""
        return [sentence for sentence in sorted(terms.holding(self.cues)) if self._fits(terms, sentence)]

    def _fits(self, terms: Terms, sentence: int) -> bool:
        return (
            all(terms.says(pattern, scope, sentence) for scope, pattern in self.needs)
            and self.says.search(self._marked(terms.sentences[sentence], terms.language)) is not None
            and not any(terms.says(pattern, scope, sentence) for scope, pattern in self.unless)
        )

    def _marked(self, sentence: str, language: Language) -> str:
        if self.days is None:
            return sentence
        shortest, longest = self.days
        fitting = [period for period in periods(sentence, language) if shortest <= _calendar_days(period) <= longest]
        starts, ends = [0, *(period.end for period in fitting)], [*(period.start for period in fitting), None]
        return _PERIOD.join(sentence[start:end] for start, end in zip(starts, ends, strict=True))


def find_hits(rules: Sequence[Rule], terms: Terms, classifier: Classifier) -> list[tuple[Rule, int]]:
    """Each rule with each sentence that it finds. The classifier is the slow part, so it sees only what fits a rule."""
    hits = [(rule, sentence) for rule in rules for sentence in rule.matches(terms)]
    sure = classifier.sure(terms, sorted({sentence for rule, sentence in hits if rule.learned}))
    return [(rule, sentence) for rule, sentence in hits if not rule.learned or (sentence, rule.learned) in sure]


def _calendar_days(period: Period) -> float:
    return period.days * (_CALENDAR_DAYS_PER_WORKING_DAY if period.unit == "working_days" else 1)


def _compiled(pattern: str, language: Language) -> re.Pattern[str]:
    """Compiles a pattern in which `{name}` stands for one of the language's shared phrases, and "…" for a gap."""
    phrases = language_data(language, "flags")["phrases"] | {"period": [_PERIOD]}
    return re.compile(expanded(pattern, phrases, _GAP))


def _conditions(patterns: Mapping[Scope, list[str]], language: Language) -> Conditions:
    narrowest_first = sorted(patterns, key=SCOPES.index)
    return tuple((scope, _compiled(text, language)) for scope in narrowest_first for text in patterns[scope])


def read_rule(data: Mapping[str, Any], language: Language) -> Rule:
    period = data.get("period", {})
    return Rule(
        kind=data["kind"],
        cues=tuple(data["cues"]),
        learned=data.get("learned"),
        says=_compiled("|".join(data.get("says", ())), language),
        days=(period.get("min_days", 0), period.get("max_days", math.inf)) if period else None,
        needs=_conditions(data.get("needs", {}), language),
        unless=_conditions(data.get("unless", {}), language),
        not_under=tuple(data.get("not_under", ())),
    )


def read_rules(language: Language) -> tuple[Rule, ...]:
    """Learned rules come last: where both find a kind, the written one can name the statute."""
    rules = (read_rule(data, language) for data in language_data(language, "flags")["rules"])
    return tuple(sorted(rules, key=lambda rule: rule.learned is not None))
