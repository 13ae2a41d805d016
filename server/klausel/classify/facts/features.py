"""The n-grams that the two linear models see."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.candidates import Candidate
from klausel.classify.facts.excerpts import distinct, excerpts
from klausel.classify.facts.lexicon import NEGATIONS, PARTIES, SELLERS, Lexicon
from klausel.classify.facts.traits import sort_of_value
from klausel.inference.hashing import MULTIPLIER, Keys, scrambled
from klausel.inference.ngrams import Grams
from klausel.inference.sparse import Indices
from klausel.inference.tokens import Tokens
from klausel.lang import Language
from klausel.rules.facts.passages import Passage
from klausel.segment.terms import Terms

_BANDS = np.array([1, 2, 4, 8, 16])  # of distance from a value; a word counts in each that reaches it
_PAIR_BANDS = np.array([1, 6])
_STEPS = np.array([-2, -1, 1, 2, 3])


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
    contexts, under = distinct(f"{passage.heading} {passage.lead_in}" for passage in text)
    above, each = Tokens(contexts), np.arange(len(text))
    meant, meant_above = (lexicon.meant(tokens, terms.language) for tokens in (terms.tokens, above))
    context = Bag(above.words(1) + above.characters(5) + meant_above, under, 0.5)
    return [
        View.of(Bag(terms.words, each)),
        View.of(Bag(terms.characters, each)),
        View.of(Bag(meant + _pairs(meant, 3), each), context),
    ]


def candidate_views(
    found: Sequence[Candidate], text: Sequence[Passage], lexicon: Lexicon, language: Language
) -> list[View]:
    """For the judge: what stands next to a value, its size, its sentence, and that sentence's surroundings."""
    left, right, phrase, traits, sentence, above, before, clause, stretches = excerpts(found, text, lexicon, language)
    view = View.of(
        Bag(_window(left.words, right.words), left.texts, 0.8),
        Bag(_window(left.notions, right.notions), left.texts),
        Bag(_by_sort(left.notions + right.notions, found), left.texts, 0.7),
        Bag(phrase.words + phrase.characters, phrase.texts, 0.5),
        Bag(phrase.notions + _pairs(phrase.notions, 4), phrase.texts, 0.6),
        Bag(traits.words, traits.texts, 0.6),
        Bag(sentence.words + _pairs(sentence.words, 2), sentence.texts, 0.8),
        Bag(sentence.characters, sentence.texts, 0.7),
        Bag(sentence.notions + _pairs(sentence.notions, 6), sentence.texts, 0.8),
        Bag(_pairs(sentence.notions, 1) + _triples(sentence.notions), sentence.texts, 0.8),
        Bag(_beside(sentence.notions, 1, len(NEGATIONS)), sentence.texts, 0.9),
        Bag(_beside(sentence.notions, len(NEGATIONS) + 1, len(NEGATIONS + PARTIES)), sentence.texts, 0.7),
        Bag(_by_stance(stretches.notions).regrouped(stretches.texts, sentence.words.size), sentence.texts, 0.7),
        Bag(above.words + above.characters, above.texts, 0.4),
        Bag(above.notions, above.texts, 0.45),
        Bag(before.words + before.notions, before.texts, 0.35),
        Bag(clause.words + clause.notions, clause.texts, 0.55),
    )
    return [view]


def _marked(keys: Keys, marks: NDArray[np.intp | np.bool_] | int) -> Keys:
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


def _beside(run: Grams, least: int, most: int) -> Grams:
    """The neighbours of some notions. Among all of a sentence's n-grams, one "not" would weigh too little."""
    [pivots] = ((run.keys >= least) & (run.keys <= most)).nonzero()
    beside = (pivots[:, None] + _STEPS).clip(0, len(run.rows) - 1)
    which, steps = ((run.rows[beside] == run.rows[pivots, None]) & (beside != pivots[:, None])).nonzero()
    keys = _marked(_joined(run.keys[pivots[which]], run.keys[beside[which, steps]]), _STEPS[steps] > 0)
    return Grams(keys, run.rows[pivots[which]], run.size)


def _window(left: Grams, right: Grams) -> Grams:
    """Each word and pair of words by its side and its distance from the value."""
    run, is_right = left + right, np.repeat([0, 1], [len(left.rows), len(right.rows)])
    to_end = left.rows.searchsorted(left.rows, "right") - 1 - np.arange(len(left.rows))
    distance = np.concatenate([to_end, np.arange(len(right.rows)) - right.rows.searchsorted(right.rows)])
    words, bands = (distance[:, None] < _BANDS).nonzero()
    outer, pair_bands = ((distance[:, None] <= _PAIR_BANDS) & (distance[:, None] > 0)).nonzero()
    pairs = _joined(run.keys[outer], run.keys[outer + 1 - 2 * is_right[outer]])
    at = np.concatenate([words, outer])
    marks = 2 * np.concatenate([bands, pair_bands]) + is_right[at]
    return Grams(_marked(np.concatenate([run.keys[words], pairs]), marks), run.rows[at], run.size)


def _by_sort(around: Grams, found: Sequence[Candidate]) -> Grams:
    """The same words mean one thing around 14 days or a prepayment, and another around a year or a bill."""
    marks = np.array([int.from_bytes(sort_of_value(candidate).encode()[-5:]) for candidate in found])
    return Grams(_marked(around.keys, marks[around.rows]), around.rows, around.size)


def _by_stance(run: Grams) -> Grams:
    """Each notion by who is spoken of and whether it is denied: "you pay" and "we do not pay" agree."""
    denied = np.bincount(run.rows[run.keys <= len(NEGATIONS)], minlength=run.size) > 0
    [parties] = ((run.keys > len(NEGATIONS)) & (run.keys <= len(NEGATIONS + PARTIES))).nonzero()
    rows, firsts = np.unique(run.rows[parties], return_index=True)
    sides = np.zeros(run.size, np.intp)
    sides[rows] = np.where(run.keys[parties[firsts]] <= len(NEGATIONS + SELLERS), 1, 2)
    stances = (denied, 2 + 2 * sides + denied)
    keys = scrambled(run.keys)
    return Grams(
        np.concatenate([_marked(keys, stance[run.rows]) for stance in stances]), np.tile(run.rows, 2), run.size
    )
