"""The texts in and around a document's candidates, cut into words and notions in one pass."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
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

_SENTENCE, _PHRASE, _NEIGHBOUR = 700, 120, 160  # characters that are read


class Excerpt(NamedTuple):
    """Some texts. Words and notions are in their order."""

    words: Grams
    entries: Indices  # of the words, in the lexicon
    notions: Grams
    characters: Grams


class Excerpts(NamedTuple):
    """The first four have a text for each candidate, and the others one for each of `sentences`' values."""

    left: Excerpt
    right: Excerpt
    phrase: Excerpt
    traits: Excerpt
    sentence: Excerpt
    above: Excerpt
    before: Excerpt
    after: Excerpt
    sentences: Indices  # for each candidate
    candidates: Sequence[Candidate]


def excerpts(found: Sequence[Candidate], text: Sequence[Passage], lexicon: Lexicon, language: Language) -> Excerpts:
    numbers: dict[int, int] = {}
    sentences = np.array([numbers.setdefault(candidate.sentence, len(numbers)) for candidate in found], dtype=np.intp)
    own, mentions = [text[number] for number in numbers], [candidate.mention for candidate in found]
    parts = [
        [m.left if m else "" for m in mentions],
        [m.right if m else "" for m in mentions],
        [f"{m.phrase_left[-_PHRASE:]} {m.phrase_right[:_PHRASE]}" if m else "" for m in mentions],
        [traits(candidate, text[candidate.sentence]) for candidate in found],
        [passage.text[:_SENTENCE] for passage in own],
        [f"{passage.heading} {passage.lead_in}" for passage in own],
        [passage.before[-_NEIGHBOUR:] for passage in own],
        [passage.after[:_NEIGHBOUR] for passage in own],
    ]
    tokens = Tokens([piece for part in parts for piece in part])
    entries, bounds = lexicon.entries(tokens, language), list(accumulate(map(len, parts), initial=0))
    words = Grams(tokens.word_keys, tokens.word_rows, tokens.size)
    cut = [_parted(grams, bounds) for grams in (words, lexicon.meant(tokens, entries), tokens.characters(5))]
    own_entries = np.split(entries, np.searchsorted(words.rows, bounds[1:-1]))
    left, right, phrase, described, sentence, above, before, after = map(Excerpt, cut[0], own_entries, *cut[1:])
    return Excerpts(left, right, phrase, described, sentence, above, before, after, sentences, found)


def _parted(grams: Grams, bounds: Sequence[int]) -> list[Grams]:
    places = pairwise(np.searchsorted(grams.rows, bounds).tolist())
    return [
        Grams(grams.keys[start:end], grams.rows[start:end] - first, last - first)
        for (start, end), (first, last) in zip(places, pairwise(bounds), strict=True)
    ]


def distances(run: Grams, *, from_end: bool) -> Indices:
    """How many words or notions stand between each and the start, or the end, of its text."""
    places = np.arange(len(run.rows))
    return (
        run.rows.searchsorted(run.rows, "right") - 1 - places if from_end else places - run.rows.searchsorted(run.rows)
    )
