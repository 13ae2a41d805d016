"""Which topics a clause regulates."""

from klausel.topics.model import TopicModel

__all__ = ["TopicModel"]
