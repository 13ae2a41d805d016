"""Which words get a vector: those of several companies' terms, of our questions, and each language's commonest."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from klausel.inference.ngrams import MIN_DOCUMENTS
from klausel.inference.tokens import Tokens
from klausel.lang import LANGUAGES, Language
from klausel.lang.folding import folded
from klausel.questions.index import bags_of_words, distinct_words
from klausel.questions.lexicon import UNKNOWN, WordTable
from klausel_training.questions.data import AskedTerms, glossary
from klausel_training.questions.teachers import PIVOT_LANGUAGE

EVERYDAY_WORDS = 28_000  # of each language
_COMPLETED_WORDS = 6_000
_SHORTEST_BEGINNING = 3
# All numbers of one length are one word. They are what "how long" and "how much" ask for.
_AMOUNTS = "5 14 100 € $ £ % 5€ 50€ $5 $50 £5 £50 5% 10%".split()
_WORD = re.compile(r"[^\W\d_]+")  # as a teacher should see it, with its capital and its umlauts


@dataclass(frozen=True)
class Words:
    """The commonest in our material first."""

    folded: list[str]
    spellings: list[str]
    languages: list[Language]
    uses: NDArray[np.intp]  # in how many documents and questions each occurs
    table: WordTable

    @classmethod
    def of(cls, documents: Sequence[AskedTerms]) -> Self:
        uses: Counter[tuple[Language, str]] = Counter()
        spellings: dict[tuple[Language, str], str] = {}

        def meet(language: Language, words: Iterable[str]) -> dict[tuple[Language, str], str]:
            met = {(language, folded(word)): word for word in words}
            for key, word in met.items():
                spellings.setdefault(key, word.lower() if language == PIVOT_LANGUAGE or word.isupper() else word)
            return met

        wanted = {key: None for language in LANGUAGES for key in meet(language, _everyday(language))}
        for document in documents:
            uses.update(meet(document.terms.language, _WORD.findall(" ".join(document.terms.texts))).keys())
        wanted |= {key: None for key, count in uses.items() if count >= MIN_DOCUMENTS}
        ours = {item: None for document in documents for one in document.examples for item in one.wording.items()}
        for language in LANGUAGES:
            for word, meaning in glossary(language).items():
                ours |= {(language, word): None, (PIVOT_LANGUAGE, meaning): None}
        for language, text in ours:
            met = meet(language, _WORD.findall(text))
            uses.update(met.keys())
            wanted |= dict.fromkeys(met)

        for key in meet(PIVOT_LANGUAGE, _AMOUNTS):
            wanted[key], uses[key] = None, len(documents) // 2

        # A spelling that two languages share goes to the one that uses it more.
        ranked: dict[str, Language] = {}
        for language, word in sorted(wanted, key=lambda key: -uses[key]):
            if (word.isascii() and word.isalpha()) or word in _AMOUNTS:
                ranked.setdefault(word, language)
        keys = [(language, word) for word, language in ranked.items()]
        table = WordTable.of(list(ranked), range(len(ranked)))
        counts = np.array([uses[key] for key in keys])
        return cls(list(ranked), [spellings[key] for key in keys], list(ranked.values()), counts, table)

    def __len__(self) -> int:
        return len(self.folded)

    def bags(self, texts: Sequence[str]) -> csr_matrix:
        """As the index counts words, but over the whole vocabulary."""
        tokens = Tokens([folded(text) for text in texts])
        words, columns = distinct_words(tokens)
        bags, rows = bags_of_words(tokens, columns, len(words)), self.table.find(words)
        known = rows[bags.columns] != UNKNOWN
        return csr_matrix((bags.values[known], (bags.rows[known], rows[bags.columns[known]])), (len(texts), len(self)))

    def beginnings(self) -> WordTable:
        words = enumerate(self.folded[:_COMPLETED_WORDS])
        begun = [(word[:length], row) for row, word in words for length in range(_SHORTEST_BEGINNING, len(word))]
        return WordTable.of([beginning for beginning, _ in begun], (row for _, row in begun))


def _everyday(language: Language) -> list[str]:
    packed = (files("spacy_lookups_data") / "data" / f"{language}_lexeme_prob.json.gz").read_bytes()
    chances = json.loads(gzip.decompress(packed))
    commonest: dict[str, str] = {}
    for word in filter(str.isalpha, sorted(chances, key=chances.get, reverse=True)):
        if len(commonest) == EVERYDAY_WORDS:
            break
        commonest.setdefault(word.lower(), word)
    return list(commonest.values())
