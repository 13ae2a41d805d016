"""A linear model of one language that scores every sentence for every kind of flag, from its words and its heading."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Vocabulary
from klausel.inference.sparse import Floats
from klausel.inference.weights import Arrays
from klausel.lang import Language
from klausel.segment.terms import Terms

WEIGHT_STEP = 0.04  # weights are stored as multiples of this, which makes most of them 0


@dataclass(frozen=True, slots=True)
class FirstStage:
    words: Vocabulary
    characters: Vocabulary
    word_weights: NDArray[np.int8]  # a row per n-gram, a column per kind
    character_weights: NDArray[np.int8]
    heading_weights: NDArray[np.int8]  # for words too
    biases: Floats

    def margins(self, terms: Terms) -> Floats:
        """A row per sentence, a column per kind; 0 is the line between yes and no."""
        count = len(terms.sentences)
        words, headings = self.words.tfidf(terms.words).split(count)
        characters, _ = self.characters.tfidf(terms.characters).split(count)
        own = words @ self.word_weights + characters @ self.character_weights
        own += (headings @ self.heading_weights)[terms.owners]
        return np.float32(WEIGHT_STEP) * own + self.biases

    def word_scores(self, words: Terms, kind: int) -> Floats:
        """What each "sentence" of `words` adds to the margin of a kind, for explaining a flag."""
        return self.margins(words)[:, kind] - self.biases[kind]

    def to_arrays(self, language: Language) -> Arrays:
        arrays = {name: getattr(self, name) for name in _WEIGHTS}
        for name in _VOCABULARIES:
            vocabulary = getattr(self, name)
            arrays |= {f"{name}.hashes": vocabulary.hashes, f"{name}.idf": vocabulary.idf.astype(np.float16)}
        return {f"{language}.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, language: Language) -> "FirstStage":
        words, characters = (
            Vocabulary(arrays[f"{language}.{name}.hashes"], arrays[f"{language}.{name}.idf"].astype(np.float32))
            for name in _VOCABULARIES
        )
        return cls(words, characters, *(arrays[f"{language}.{name}"] for name in _WEIGHTS))


_VOCABULARIES = ("words", "characters")
_WEIGHTS = ("word_weights", "character_weights", "heading_weights", "biases")
