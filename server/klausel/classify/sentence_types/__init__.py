"""What each sentence asks of whom."""

from klausel.classify.sentence_types.labels import describe_labels
from klausel.classify.sentence_types.model import SentenceModel

__all__ = ["SentenceModel", "describe_labels"]
