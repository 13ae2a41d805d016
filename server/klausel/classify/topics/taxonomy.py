"""Groups, topics and subtopics. A leaf is a subtopic ("delivery:time"), or a topic that has none ("prices")."""

import tomllib
from functools import cache
from typing import Any

from klausel.inference.weights import SHIPPED

OTHER = "other"  # the leaf that never stands beside another
GENERAL = "general"  # the group of whatever has no other


@cache
def groups() -> list[dict[str, Any]]:
    """The whole tree, ready for JSON and in the order to show it in. Shared: do not change it."""
    tree = tomllib.loads((SHIPPED / "taxonomy.toml").read_text(encoding="utf-8"))["groups"]
    for group in tree:
        for topic in group["topics"]:
            topic.setdefault("subtopics", [])
    return tree


@cache
def entries() -> dict[str, dict[str, Any]]:
    """Every topic and subtopic by its id."""
    topics = [topic for group in groups() for topic in group["topics"]]
    return {entry["id"]: entry for topic in topics for entry in (topic, *topic["subtopics"])}


@cache
def leaves() -> tuple[str, ...]:
    return tuple(label for label, entry in entries().items() if not entry.get("subtopics"))


def topic_of(label: str) -> str:
    return label.partition(":")[0]


def group_of(label: str) -> str:
    """The group of a topic or subtopic. A model trained on a user's own labels can name ones that we do not know."""
    return _groups_by_topic().get(topic_of(label), GENERAL)


@cache
def _groups_by_topic() -> dict[str, str]:
    return {topic["id"]: group["id"] for group in groups() for topic in group["topics"]}
