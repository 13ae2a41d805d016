"""Lemmas, parts of speech and stop words from spaCy, as both papers take them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import spacy

from klausel.lang import Language
from klausel_training.studies.cache import Cache

GERMAN_TAGGER = "de_core_news_sm"
LOOKUP = "lookup"


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str  # empty without a tagger
    is_stop: bool


def tagger_name(language: Language) -> str:
    """No pip extra can hold the German tagger, so it is used where installed, and lookup tables elsewhere."""
    return GERMAN_TAGGER if language == "de" and spacy.util.is_package(GERMAN_TAGGER) else LOOKUP


def describe_tagger(language: Language) -> str:
    if tagger_name(language) != LOOKUP:
        return f"Lemmas: spaCy's `{GERMAN_TAGGER}`."
    missing = f", since the tagger `{GERMAN_TAGGER}` is not installed" if language == "de" else ""
    return f"Lemmas: spaCy's lookup tables{missing}."


@cache
def _pipeline(language: Language, name: str) -> spacy.language.Language:
    if name != LOOKUP:
        return spacy.load(name, exclude=["parser", "ner", "senter"])
    pipeline = spacy.blank(language)
    pipeline.add_pipe("lemmatizer", config={"mode": "lookup"})
    pipeline.initialize()
    return pipeline


def tag(texts: Iterable[str], language: Language) -> list[list[Word]]:
    return [
        [Word(token.text, token.lemma_, token.pos_, token.is_stop) for token in parsed if not token.is_space]
        for parsed in _pipeline(language, tagger_name(language)).pipe(texts, batch_size=64)
    ]


def tag_cached(texts: Sequence[str], language: Language, runs: Cache) -> list[list[Word]]:
    return runs.get(f"words-{language}", (tagger_name(language), list(texts)), lambda: tag(texts, language))
