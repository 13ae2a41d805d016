"""The words that the model knows, and the notions that they stand for.

Through notions, what is learnt of one wording or language holds for others: "die Rücksendekosten tragen wir" and
"return costs are borne by us" both read as return, cost, bear, we.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import HALF, Keys, scrambled
from klausel.inference.ngrams import Grams
from klausel.inference.sparse import Indices
from klausel.inference.tokens import Tokens
from klausel.inference.weights import Arrays
from klausel.lang import Language

NOTIONS_PER_WORD = 2
MOST_NOTIONS = 160


def word_hashes(keys: Keys, language: Language) -> NDArray[np.uint32]:
    """They differ by language, as "bar" does."""
    return (scrambled(keys + np.uint64(int.from_bytes(language.encode()))) >> HALF).astype(np.uint32)


@dataclass(frozen=True, slots=True)
class Lexicon:
    hashes: NDArray[np.uint32]  # sorted; the first is 0, and stands for every unknown word
    notions: NDArray[np.uint8]  # a row of numbers for each word, filled up with 0

    def entries(self, tokens: Tokens, language: Language) -> Indices:
        """Each word's row."""
        hashes = word_hashes(tokens.word_keys, language)
        places = np.searchsorted(self.hashes, hashes)
        return places * (self.hashes.take(places, mode="clip") == hashes)

    def meant(self, tokens: Tokens, entries: Indices) -> Grams:
        """The notions of each text, in their order. A notion's key is its number."""
        numbers = self.notions[entries]
        words, _ = found = numbers.nonzero()
        return Grams(numbers[found].astype(np.uint64), tokens.word_rows[words], tokens.size)

    def to_arrays(self) -> Arrays:
        return {"lexicon.hashes": self.hashes, "lexicon.notions": self.notions}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        return cls(arrays["lexicon.hashes"], arrays["lexicon.notions"])
