"""Words as the notions that they stand for.

Through notions, what is learnt of one wording or language holds for others: "die Rücksendekosten tragen wir" and
"return costs are borne by us" both read as return, cost, bear, we.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.inference.hashing import HALF, Keys, scrambled
from klausel.inference.ngrams import Grams
from klausel.inference.tokens import Tokens
from klausel.inference.weights import Arrays
from klausel.lang import Language

# These notions have the lowest numbers, since the features know them: each turns the sense of the words around it.
NEGATIONS = ("no", "without", "excluded")
SELLERS = ("we", "shop")
PARTIES = (*SELLERS, "you", "customer", "consumer")


def word_hashes(keys: Keys, language: Language) -> NDArray[np.uint32]:
    """They differ by language, as "bar" does."""
    return (scrambled(keys + np.uint64(int.from_bytes(language.encode()))) >> HALF).astype(np.uint32)


@dataclass(frozen=True, slots=True)
class Lexicon:
    hashes: NDArray[np.uint32]  # of the words that have a notion; sorted
    notions: NDArray[np.uint8]  # a row of numbers for each, filled up with 0

    def meant(self, tokens: Tokens, language: Language) -> Grams:
        """The notions of each text, in their order. A notion's key is its number."""
        hashes = word_hashes(tokens.word_keys, language)
        places = self.hashes.searchsorted(hashes).clip(max=len(self.hashes) - 1)
        numbers = self.notions[places] * (self.hashes[places] == hashes)[:, None]
        words, _ = found = numbers.nonzero()
        return Grams(numbers[found].astype(np.uint64), tokens.word_rows[words], tokens.size)

    def to_arrays(self) -> Arrays:
        return {"lexicon.hashes": self.hashes, "lexicon.notions": self.notions}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        return cls(arrays["lexicon.hashes"], arrays["lexicon.notions"])
