"""Which topics a clause regulates."""

from klausel.classify.topics.model import TopicModel

__all__ = ["TopicModel"]
