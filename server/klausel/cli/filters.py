"""Narrows a report to some topics and sentence labels, as the sidebar does."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

import click
from msgspec.structs import replace

from klausel.classify.sentence_types import describe_labels
from klausel.classify.topics import taxonomy
from klausel.install.command import command
from klausel.report import Clause, Fact, Report


@dataclass(frozen=True)
class Filter:
    topics: frozenset[str] = frozenset()  # topics and leaves; none means all
    labels: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.topics or self.labels)

    def apply(self, report: Report) -> Report:
        """Facts stay if their clause does, and point at its new place."""
        if not self:
            return report
        kept = {index: match for index, clause in enumerate(report.clauses) if (match := self._match(clause))}
        places = {old: new for new, old in enumerate(kept)}
        return replace(report, clauses=tuple(kept.values()), facts=tuple(_moved(report.facts, places)), documents=())

    def _match(self, clause: Clause) -> Clause | None:
        ids = {name for topic in clause.topics for name in (topic.id, taxonomy.topic_of(topic.id))}
        if self.topics and self.topics.isdisjoint(ids):
            return None
        if not self.labels:
            return clause
        sentences = tuple(sentence for sentence in clause.sentences if sentence.label in self.labels)
        return replace(clause, sentences=sentences) if sentences else None


def _moved(facts: Iterable[Fact], places: dict[int, int]) -> Iterator[Fact]:
    for fact in facts:
        if fact.clause in places:
            yield replace(fact, clause=places[fact.clause], conflicts=tuple(_moved(fact.conflicts, places)))


def parse_filter(topics: Iterable[str], labels: Iterable[str], model_labels: Iterable[str]) -> Filter:
    """A user's model may have labels that the taxonomy has not."""
    meanings = _topic_meanings(model_labels)
    label_ids = [str(label["id"]) for label in describe_labels()]
    chosen: set[str] = set()
    for name in _split(topics):
        if name.lower() not in meanings:
            raise _unknown("--topic", name, meanings)
        chosen.update(meanings[name.lower()])
    for name in _split(labels):
        if name not in label_ids:
            raise _unknown("--label", name, label_ids)
    return Filter(frozenset(chosen), frozenset(_split(labels)))


def _topic_meanings(model_labels: Iterable[str]) -> dict[str, list[str]]:
    """Where a group and a topic share an id, it means the topic; "group:" asks for the group."""
    groups = {group["id"]: [topic["id"] for topic in group["topics"]] for group in taxonomy.groups()}
    prefixed = {f"group:{name}": topics for name, topics in groups.items()}
    own = [name for label in model_labels for name in (label, taxonomy.topic_of(label))]
    return groups | prefixed | {name.lower(): [name] for name in (*taxonomy.entries(), *own)}


def _split(values: Iterable[str]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",")]


def _unknown(option: str, name: str, known: Collection[str]) -> click.BadParameter:
    close = get_close_matches(name.lower(), known)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    return click.BadParameter(f"{name!r} is unknown.{hint} To see all, run: {command('topics')}", param_hint=option)
