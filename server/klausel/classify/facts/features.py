"""The n-grams that the two linear models see."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from klausel.classify.facts.excerpts import Excerpts, distances
from klausel.classify.facts.lexicon import Lexicon
from klausel.inference.hashing import MULTIPLIER, Keys, scrambled
from klausel.inference.ngrams import Grams
from klausel.inference.sparse import Indices
from klausel.inference.tokens import Tokens
from klausel.rules.facts.passages import Passage
from klausel.rules.names import Name
from klausel.segment.terms import Terms

_BANDS = np.array([1, 2, 4, 8, 16])  # of distance from a value; a word counts in each that reaches it
_PAIR_BANDS = np.array([1, 6])


class Bag(NamedTuple):
    """The n-grams of some texts, which of those stands for each row of scores, and how much they matter."""

    grams: Grams
    texts: Indices
    scale: float = 1


class View(NamedTuple):
    """Bags that share a vocabulary, and so cost one look-up. `texts` has a line for each."""

    grams: Grams
    texts: Indices
    scales: Sequence[float]

    @classmethod
    def of(cls, *bags: Bag) -> "View":
        scales = [bag.scale for bag in bags]
        if len(bags) == 1:  # unchanged, since other models have already counted these n-grams
            return cls(bags[0].grams, bags[0].texts[None], scales)
        grams = Grams.stacked([bag.grams for bag in bags])
        keys = _marked(scrambled(grams.keys), np.repeat(np.arange(len(bags)), [len(bag.grams.keys) for bag in bags]))
        firsts = accumulate((bag.grams.size for bag in bags), initial=0)
        texts = np.array([bag.texts + first for bag, first in zip(bags, firsts, strict=False)])
        return cls(Grams(keys, grams.rows, grams.size), texts, scales)


def sentence_views(terms: Terms, text: Sequence[Passage], lexicon: Lexicon) -> list[View]:
    """For the sieve: a sentence's words, characters and notions, and what it stands under."""
    numbers: dict[str, int] = {}
    under = np.array([numbers.setdefault(f"{passage.heading} {passage.lead_in}", len(numbers)) for passage in text])
    above, each = Tokens(list(numbers)), np.arange(len(text))
    meant, meant_above = (lexicon.meant(t, lexicon.entries(t, terms.language)) for t in (terms.tokens, above))
    return [
        View.of(Bag(terms.words, each)),
        View.of(Bag(terms.characters, each)),
        View.of(
            Bag(meant + _pairs(meant, 3), each), Bag(above.words(1) + above.characters(5) + meant_above, under, 0.5)
        ),
    ]


def candidate_views(parts: Excerpts) -> list[View]:
    """For the judge: what stands next to a value, its size, its sentence, and that sentence's surroundings."""
    left, right, phrase, traits, sentence, above, before, after, own, _ = parts
    each = np.arange(len(own))
    view = View.of(
        Bag(_window(left.words, right.words), each, 0.8),
        Bag(_window(left.notions, right.notions), each),
        Bag(phrase.words + phrase.characters, each, 0.5),
        Bag(phrase.notions + _pairs(phrase.notions, 4), each, 0.6),
        Bag(traits.words, each, 0.6),
        Bag(_by_method(left.notions + right.notions, parts), each, 0.6),
        Bag(sentence.words + _pairs(sentence.words, 2), own, 0.8),
        Bag(sentence.characters, own, 0.7),
        Bag(sentence.notions + _pairs(sentence.notions, 6), own, 0.8),
        Bag(_pairs(sentence.notions, 1) + _triples(sentence.notions), own, 0.8),
        Bag(above.words + above.characters + above.notions, own, 0.5),
        Bag(before.words + before.notions, own, 0.35),
        Bag(after.words + after.notions, own, 0.35),
    )
    return [view]


def _marked(keys: Keys, marks: Indices | int) -> Keys:
    """The same word is another feature in another place."""
    return keys + np.asarray(marks, dtype=np.uint64) * np.uint64(0x51ED27)


def _joined(first: Keys, second: Keys) -> Keys:
    return scrambled(scrambled(first)) * MULTIPLIER + second


def _pairs(run: Grams, reach: int) -> Grams:
    """In their order, however far apart: "you … pay" is not "pay … you"."""
    later = np.arange(len(run.rows))[:, None] + np.arange(1, reach + 1)
    first, gaps = (np.append(run.rows, [-1] * reach)[later] == run.rows[:, None]).nonzero()
    return Grams(_joined(run.keys[first], run.keys[first + gaps + 1]), run.rows[first], run.size)


def _triples(run: Grams) -> Grams:
    """In a row, or with one left out."""
    close, apart = ((run.rows[:-reach] == run.rows[reach:]).nonzero()[0] for reach in (2, 3))
    first = np.concatenate([close, apart, apart])
    second, third = np.concatenate([close + 1, apart + 1, apart + 2]), np.concatenate([close + 2, apart + 3, apart + 3])
    return Grams(_joined(_joined(run.keys[first], run.keys[second]), run.keys[third]), run.rows[first], run.size)


def _window(left: Grams, right: Grams) -> Grams:
    """Each word and pair of words by its side and its distance from the value."""
    run, is_right = left + right, np.repeat([0, 1], [len(left.rows), len(right.rows)])
    distance = np.concatenate([distances(left, from_end=True), distances(right, from_end=False)])
    words, bands = (distance[:, None] < _BANDS).nonzero()
    outer, pair_bands = ((distance[:, None] <= _PAIR_BANDS) & (distance[:, None] > 0)).nonzero()
    pairs = _joined(run.keys[outer], run.keys[outer + 1 - 2 * is_right[outer]])
    at = np.concatenate([words, outer])
    marks = 2 * np.concatenate([bands, pair_bands]) + is_right[at]
    return Grams(_marked(np.concatenate([run.keys[words], pairs]), marks), run.rows[at], run.size)


def _by_method(around: Grams, parts: Excerpts) -> Grams:
    """The same words make a transfer a prepayment, and no payment of a bill."""
    names = (c.mention.reading if c.mention and c.reader == "method" else None for c in parts.candidates)
    marks = np.array([int.from_bytes(name.id.encode()[:5]) if isinstance(name, Name) else 0 for name in names])
    named = marks[around.rows].nonzero()
    return Grams(_marked(around.keys[named], marks[around.rows[named]]), around.rows[named], around.size)
