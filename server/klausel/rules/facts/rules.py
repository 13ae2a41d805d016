"""The ten facts, and each language's rules for them, compiled from `klausel/lang/<language>/facts.toml`."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from klausel.lang import LANGUAGES, Language, language_data
from klausel.report import FactValue
from klausel.rules.facts.patterns import compile_pattern, fold


@dataclass(frozen=True)
class Kind:
    """One fact: what sort of value it has, and the topics of the clauses that usually state it."""

    id: str
    value: Literal["days", "months", "money", "country", "methods", "choice"]
    topics: tuple[str, ...]  # leaves, or a topic with all its subtopics
    plausible: tuple[float, float] = (0.01, float("inf"))  # any other number is about something else
    by_destination: bool = False  # shops state it for each country that they serve


_ON_THE_WAY = tuple(f"delivery:{name}" for name in ("time", "method", "costs", "destination", "productAvailability"))

KINDS = (
    Kind("withdrawal_days", "days", ("withdrawal",), (7, 365)),
    Kind("return_days", "days", ("withdrawal",), (1, 730)),
    Kind("return_costs", "choice", ("withdrawal",), by_destination=True),
    Kind("delivery_days", "days", _ON_THE_WAY, (1, 180), by_destination=True),
    Kind("free_shipping_from", "money", ("delivery:costs",), by_destination=True),
    Kind("payment_methods", "methods", ("payment:method", "payment:time", "payment:costs")),
    Kind("warranty_months", "months", ("warranty",), (3, 60)),
    Kind("warranty_used_months", "months", ("warranty",), (3, 60)),
    Kind("auto_renewal", "choice", ("contractTermination",)),
    Kind("governing_law", "country", ("choiceOfLaw",)),
)


@dataclass(frozen=True)
class Rule:
    """One way to state a fact; docs/facts.md explains the keys."""

    says: re.Pattern[str]
    needs: re.Pattern[str] | None
    unless: re.Pattern[str]
    value: FactValue | None
    only: list[str] | None
    on_topic: bool
    topic: str | None
    rank: int
    wording: str | None


@dataclass(frozen=True)
class FactRules:
    cues: tuple[str, ...]
    heading: re.Pattern[str]
    not_under: re.Pattern[str]
    unless: re.Pattern[str]
    plainly: re.Pattern[str]
    not_for: re.Pattern[str]
    second_choice: re.Pattern[str]
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Names:
    """Finds the things that are known by name: countries, or payment methods."""

    ids: tuple[str, ...]
    pattern: re.Pattern[str]
    unless: dict[str, re.Pattern[str]]  # texts in which a name means something else

    def find(self, text: str) -> list[tuple[int, int, str]]:
        found = [(*match.span(), self.ids[(match.lastindex or 1) - 1]) for match in self.pattern.finditer(text)]
        mistaken = [name for name, pattern in self.unless.items() if found and pattern.search(text)]
        return [(start, end, name) for start, end, name in found if name not in mistaken]


class Rulebook:
    def __init__(self, language: Language) -> None:
        data = language_data(language, "fact_patterns")
        self.language = language
        self.main_country: str | None = data.get("main_country")
        self._compile = partial(compile_pattern, terms=data["terms"] | language_data(language, "audience")["terms"])
        self.facts = {kind.id: self._fact_rules(data[kind.id]) for kind in KINDS}
        self.countries = self._names(language_data(language, "countries"))
        self.methods = self._names(data["methods"])
        self.phrase_breaks = [self._compile(pattern) for pattern in data["phrase_breaks"]]
        self.contrast, self.conditional = self._compile("{contrast}"), self._compile("{conditional}")
        self.excepted_places = self._compile("{excepted_places}")
        self.served_area = self._compile("{served_area}")
        self.abroad, self.at_home = self._compile("{abroad}"), self._compile("{at_home}")
        self.business, self.consumer = self._compile("{business}"), self._compile("{consumer}")

    def _names(self, table: dict[str, list[str]]) -> Names:
        # The empty group behind each name says which one matched, and leaves the search its quick first-letter test.
        names = "|".join(f"(?:{self._compile(entry[1]).pattern})()" for entry in table.values())
        unless = {name: self._compile(entry[2]) for name, entry in table.items() if entry[2:]}
        return Names(tuple(table), re.compile(rf"\b(?:{names})\b"), unless)

    def _fact_rules(self, table: dict[str, Any]) -> FactRules:
        rules = (
            Rule(
                says=self._compile(rule["says"]),
                needs=self._compile(rule["needs"]) if "needs" in rule else None,
                unless=self._compile(rule.get("unless")),
                value=rule.get("value"),
                only=rule.get("only"),
                on_topic=rule.get("on_topic", False),
                topic=rule.get("topic"),
                rank=rule.get("rank", 1),
                wording=rule.get("wording"),
            )
            for rule in table["rules"]
        )
        keys = ("heading", "not_under", "unless", "plainly", "not_for", "second_choice")
        patterns = {key: self._compile(table.get(key)) for key in keys}
        return FactRules(cues=tuple(map(fold, table["cues"])), rules=tuple(rules), **patterns)


RULEBOOKS = {language: Rulebook(language) for language in LANGUAGES}
