"""Groups, topics and subtopics. A leaf is a subtopic ("delivery:time"), or a topic that has none ("prices")."""

from functools import cache
from itertools import groupby
from typing import Any

import msgspec.toml

from klausel.inference.weights import SHIPPED
from klausel.lang import LANGUAGES, Language, LanguageFileError, Record, language_file

OTHER = "other"  # the leaf that never stands beside another
GENERAL = "general"  # the group of whatever has no other


class _Group(Record, frozen=True):
    colour: str
    leaves: tuple[str, ...]


class _TopicNames(Record, frozen=True):
    name: str
    about: str
    keywords: tuple[str, ...]


class _TaxonomyNames(Record, frozen=True):
    groups: dict[str, str]
    topics: dict[str, _TopicNames]  # subtopics too


def leaves() -> tuple[str, ...]:
    return tuple(leaf for group in _tree().values() for leaf in group.leaves)


def topic_of(label: str) -> str:
    return label.partition(":")[0]


def group_of(label: str) -> str:
    """The group of a topic or subtopic. A model trained on a user's own labels can name ones that we do not know."""
    return _groups_by_topic().get(topic_of(label), GENERAL)


@cache
def groups() -> list[dict[str, Any]]:
    """The whole tree in all languages, ready for JSON and in the order to show it in. Shared: do not change it."""
    return [
        {
            "id": name,
            "name": {language: _names(language).groups[name] for language in LANGUAGES},
            "colour": group.colour,
            "topics": [
                _described(topic) | {"subtopics": [_described(leaf) for leaf in own if leaf != topic]}
                for topic, own in groupby(group.leaves, topic_of)
            ],
        }
        for name, group in _tree().items()
    ]


@cache
def entries() -> dict[str, dict[str, Any]]:
    """Every topic and subtopic of `groups` by its id."""
    topics = [topic for group in groups() for topic in group["topics"]]
    return {entry["id"]: entry for topic in topics for entry in (topic, *topic["subtopics"])}


@cache
def _tree() -> dict[str, _Group]:
    return msgspec.toml.decode((SHIPPED / "taxonomy.toml").read_bytes(), type=dict[str, _Group])


@cache
def _groups_by_topic() -> dict[str, str]:
    return {topic_of(leaf): name for name, group in _tree().items() for leaf in group.leaves}


@cache
def _names(language: Language) -> _TaxonomyNames:
    names = language_file(language, "topics", _TaxonomyNames)
    if odd := (names.groups.keys() ^ _tree()) | (names.topics.keys() ^ {*leaves(), *_groups_by_topic()}):
        raise LanguageFileError(f"lang/{language}/topics.toml: missing or unknown: {', '.join(sorted(odd))}")
    return names


def _described(label: str) -> dict[str, Any]:
    names = {language: _names(language).topics[label] for language in LANGUAGES}
    return {
        "id": label,
        "name": {language: own.name for language, own in names.items()},
        "about": {language: own.about for language, own in names.items()},
        "keywords": [keyword for own in names.values() for keyword in own.keywords],
    }
