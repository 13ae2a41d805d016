"""Cuts clauses into sentences, and says what each one asks of whom."""

from klausel.sentences.labels import describe_labels
from klausel.sentences.model import SentenceModel
from klausel.sentences.splitting import sentence_spans, split_sentences

__all__ = ["SentenceModel", "describe_labels", "sentence_spans", "split_sentences"]
