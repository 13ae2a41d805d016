"""A small convolutional network. It reads words in their order, and so errs elsewhere than a bag of n-grams."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.excerpts import Excerpts, distances
from klausel.classify.facts.lexicon import MOST_NOTIONS, Lexicon
from klausel.inference.dense import DenseNetwork
from klausel.inference.hashing import HALF
from klausel.inference.sparse import Floats, Indices
from klausel.inference.weights import Arrays

LENGTH = 44  # words that are read
_VALUE = 24  # where among them the value stands
_TRAIT_BUCKETS = 509
_REACH_STEPS = np.array([2, 3, 5, 9, 17])
_DISTANCES = np.arange(LENGTH) - _VALUE
_MENTION_PLACES = 7 + np.sign(_DISTANCES) * (1 + _REACH_STEPS.searchsorted(abs(_DISTANCES), "right"))
PLACES = 15  # 0 is no word, 7 the value, and the last a word of a sentence without one
CONTEXT = 2 * MOST_NOTIONS + _TRAIT_BUCKETS


class Sequences(NamedTuple):
    """A row for each candidate."""

    words: NDArray[np.int32]  # entries of the lexicon
    places: NDArray[np.int8]
    context: NDArray[np.bool_]  # the notions above it and in the sentence before, and its traits

    def only(self, rows: Indices) -> "Sequences":
        return Sequences(self.words[rows], self.places[rows], self.context[rows])


def sequences(parts: Excerpts) -> Sequences:
    count, sentence_count = len(parts.sentences), parts.sentence.words.size

    def laid_out(entries: Indices, rows: Indices, slots: Indices, into: NDArray[np.int32]) -> NDArray[np.int32]:
        within = (slots >= 0) & (slots < LENGTH)
        into[rows[within], slots[within]] = entries[within]
        return into

    around, whole = np.full((count, LENGTH), -1, np.int32), np.full((sentence_count, LENGTH), -1, np.int32)
    around[:, _VALUE] = 0
    left, right, sentence = parts.left, parts.right, parts.sentence
    laid_out(left.entries, left.words.rows, _VALUE - 1 - distances(left.words, from_end=True), around)
    laid_out(right.entries, right.words.rows, _VALUE + 1 + distances(right.words, from_end=False), around)
    laid_out(sentence.entries, sentence.words.rows, distances(sentence.words, from_end=False), whole)
    has_value = np.array([[candidate.mention is not None] for candidate in parts.candidates])
    words = np.where(has_value, around, whole[parts.sentences])
    places = np.where(has_value, _MENTION_PLACES, PLACES - 1) * (words >= 0)

    notions, traits = np.zeros((sentence_count, 2, MOST_NOTIONS), bool), np.zeros((count, _TRAIT_BUCKETS), bool)
    for side, meant in enumerate((parts.above.notions, parts.before.notions)):
        notions[meant.rows, side, meant.keys] = True
    traits[parts.traits.words.rows, (parts.traits.words.keys >> HALF) % np.uint64(_TRAIT_BUCKETS)] = True
    context = np.hstack([notions.reshape(sentence_count, -1)[parts.sentences], traits])
    return Sequences(np.maximum(words, 0), places.astype(np.int8), context)


@dataclass(frozen=True, slots=True)
class SequenceNetwork:
    word_vectors: NDArray[np.int8]  # in 127ths
    notion_vectors: Floats
    place_vectors: Floats
    first_kernel: Floats  # each kernel spans three words; its last row is the bias
    second_kernel: Floats
    context_kernel: Floats
    head: DenseNetwork

    def __call__(self, rows: Sequences, lexicon: Lexicon) -> Floats:
        """Logits."""
        is_word = rows.places[:, :, None] > 0
        vectors = self.word_vectors[rows.words] * np.float32(1 / 127) + self.place_vectors[rows.places]
        for notions in lexicon.notions.T:
            vectors += self.notion_vectors[notions[rows.words]]
        first = _convolved(vectors * is_word, self.first_kernel) * is_word
        pooled = ((first + _convolved(first, self.second_kernel)) * is_word).max(axis=1)
        return self.head(np.hstack([pooled, rows.context @ self.context_kernel]))

    def to_arrays(self) -> Arrays:
        own = {f"network.{field.name}": getattr(self, field.name) for field in fields(self) if field.name != "head"}
        return {**own, **self.head.to_arrays("network.head")}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "SequenceNetwork":
        own = {field.name: arrays[f"network.{field.name}"] for field in fields(cls) if field.name != "head"}
        return cls(**own, head=DenseNetwork.from_arrays(arrays, "network.head"))


def _convolved(vectors: Floats, kernel: Floats) -> Floats:
    count, length, width = vectors.shape
    windows = np.zeros((count, length, 3, width), np.float32)
    windows[:, 1:, 0], windows[:, :, 1], windows[:, :-1, 2] = vectors[:, :-1], vectors, vectors[:, 1:]
    return np.maximum(windows.reshape(count * length, -1) @ kernel[:-1] + kernel[-1], 0).reshape(count, length, -1)
