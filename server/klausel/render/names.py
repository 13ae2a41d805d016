"""The shopper's words for every id that a report can hold, in each language: the answer of `/v1/taxonomy`."""

from typing import Any, NotRequired, TypedDict

from klausel.classify.flags import describe_flags
from klausel.classify.sentence_types import describe_labels
from klausel.classify.topics.taxonomy import entries, groups, topic_of
from klausel.lang import Language, Wording, in_every_language
from klausel.report import Reason
from klausel.rules.facts.catalogue import describe_fact_groups, describe_facts

REASONS = {reason: in_every_language("reasons", reason) for reason in Reason}


class Named(TypedDict):
    id: str
    name: Wording


class NamedSubtopic(Named):
    about: Wording
    keywords: list[str]


class NamedTopic(NamedSubtopic):
    subtopics: list[NamedSubtopic]


class NamedGroup(Named):
    colour: str  # "#rrggbb"
    topics: list[NamedTopic]


class NamedFact(Named):
    group: str
    quoted: NotRequired[bool]  # the sentence itself is the answer


class NamedFlag(Named):
    reason: Wording


class Taxonomy(TypedDict):
    """Every list is in the order to show it in."""

    groups: list[NamedGroup]
    labels: list[Named]
    facts: list[NamedFact]
    fact_groups: list[Named]
    flags: list[NamedFlag]  # gravest first
    reasons: dict[Reason, Wording]


def all_names() -> dict[str, Any]:
    """A `Taxonomy`."""
    return {
        "groups": groups(),
        "labels": describe_labels(),
        "facts": describe_facts(),
        "fact_groups": describe_fact_groups(),
        "flags": describe_flags(),
        "reasons": REASONS,
    }


def names_in(part: str, language: Language) -> dict[str, str]:
    """One list of `all_names`, by id."""
    return {entry["id"]: entry["name"][language] for entry in all_names()[part]}


def topic_name(label: str, language: Language) -> str:
    """A subtopic's comes after its topic's. A user's own labels have no name but their id."""
    known, steps = entries(), dict.fromkeys((topic_of(label), label))
    return " › ".join(known[step]["name"][language] if step in known else step for step in steps)
