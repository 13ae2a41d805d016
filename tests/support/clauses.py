"""Builds a clause as the stages before facts and audience leave it, without loading a model."""

from klausel.report import Clause, Topic
from klausel.segment.sentences import split_sentences
from klausel.segment.terms import Terms


def clause(language, text, *topics, heading="", number=""):
    labelled = Clause(heading, text, number, topics=tuple(Topic(topic, 1.0) for topic in topics))
    return split_sentences([labelled], language)[0]


def terms_of(example, language):
    """ "¶" starts a new clause, and "Heading ▸" stands before one."""
    parts = (part.rpartition("▸") for part in example.split("¶"))
    return Terms([Clause(heading.strip(), text.strip()) for heading, _, text in parts], language)
