"""The texts in and around a document's candidates, cut into words and notions in one pass."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from klausel.classify.facts.candidates import Candidate
from klausel.classify.facts.lexicon import Lexicon
from klausel.classify.facts.traits import traits
from klausel.inference.ngrams import Grams
from klausel.inference.sparse import Indices
from klausel.inference.tokens import Tokens
from klausel.lang import Language
from klausel.rules.facts.passages import Passage

_SENTENCE, _SIDE, _PHRASE, _NEIGHBOUR = 700, 180, 120, 160  # characters that are read
_STRETCH_END = re.compile(r"[,;:()] | - ")


class Excerpt(NamedTuple):
    """Some texts. Words and notions are in their order."""

    texts: Indices  # which of them is each candidate's
    words: Grams
    notions: Grams
    characters: Grams


class Excerpts(NamedTuple):
    """Candidates share sentences, and sentences their heading and clause. Each text is there once."""

    left: Excerpt
    right: Excerpt
    phrase: Excerpt
    traits: Excerpt
    sentence: Excerpt
    above: Excerpt
    before: Excerpt
    clause: Excerpt
    stretches: Excerpt  # of each sentence, between its punctuation marks; `texts` gives the sentence of each


def excerpts(found: Sequence[Candidate], text: Sequence[Passage], lexicon: Lexicon, language: Language) -> Excerpts:
    own, mentions = [text[candidate.sentence] for candidate in found], [candidate.mention for candidate in found]
    each = np.arange(len(found))
    sentences, which = distinct(passage.text[:_SENTENCE] for passage in own)
    stretches = list(map(_STRETCH_END.split, sentences))
    parts = [
        ([m.left[-_SIDE:] if m else "" for m in mentions], each),
        ([m.right[:_SIDE] if m else "" for m in mentions], each),
        ([f"{m.phrase_left[-_PHRASE:]} {m.phrase_right[:_PHRASE]}" if m else "" for m in mentions], each),
        (list(map(traits, found, own)), each),
        (sentences, which),
        distinct(f"{passage.heading} {passage.lead_in}" for passage in own),
        distinct(passage.before[-_NEIGHBOUR:] for passage in own),
        distinct(passage.clause for passage in own),
        (list(chain(*stretches)), np.repeat(np.arange(len(sentences)), list(map(len, stretches)))),
    ]
    tokens = Tokens([piece for pieces, _ in parts for piece in pieces])
    bounds = [0, *accumulate(len(pieces) for pieces, _ in parts)]
    words = Grams(tokens.word_keys, tokens.word_rows, tokens.size)
    cut = [_parted(grams, bounds) for grams in (words, lexicon.meant(tokens, language), tokens.characters(5))]
    return Excerpts(*map(Excerpt, (texts for _, texts in parts), *cut))


def distinct(texts: Iterable[str]) -> tuple[list[str], Indices]:
    """And which of them each text is."""
    numbers: dict[str, int] = {}
    which = np.array([numbers.setdefault(text, len(numbers)) for text in texts], dtype=np.intp)
    return list(numbers), which


def _parted(grams: Grams, bounds: Sequence[int]) -> list[Grams]:
    places = pairwise(np.searchsorted(grams.rows, bounds).tolist())
    return [
        Grams(grams.keys[start:end], grams.rows[start:end] - first, last - first)
        for (start, end), (first, last) in zip(places, pairwise(bounds), strict=True)
    ]
