"""Builds the lexicon from the stems in `data/written-facts/<language>/notions.toml`, and a vector for each word."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from klausel.classify.facts.lexicon import MOST_NOTIONS, NOTIONS_PER_WORD, Lexicon, word_hashes
from klausel.inference.tokens import Tokens
from klausel.lang import LANGUAGES
from klausel.lang.folding import folded
from klausel.segment.terms import Terms
from klausel_training.facts.written import FOLDER

WIDTH = 48

_WORD = re.compile(r"(?:[^\W_]|[§€$£%])+")
_MIN_DOCUMENTS = 8  # for a word without a notion, and for a vector
_COMPANY = ((1,), (-1,), (2, 3, 4, 5, -2, -3, -4, -5))  # the distances at which neighbours count alike


def lexicon_of(documents: Sequence[Terms]) -> Lexicon:
    """The common words, and all that have a notion. A notion has the same number in every language."""
    sources = {name: tomllib.loads((FOLDER / name / "notions.toml").read_text(encoding="utf-8")) for name in LANGUAGES}
    numbers = {name: number for number, name in enumerate(sorted(set().union(*sources.values())), 1)}
    if len(numbers) >= MOST_NOTIONS:
        raise ValueError(f"{FOLDER} names {len(numbers)} notions, and a model holds fewer than {MOST_NOTIONS}.")
    table: dict[int, list[int]] = {0: []}
    for language, source in sources.items():
        stems = {stem: numbers[name] for name, entries in source.items() for stem in folded(entries).split()}
        texts = (re.sub(r"\d", "0", " ".join(terms.folded)) for terms in documents if terms.language == language)
        counts = Counter(word for text in texts for word in set(_WORD.findall(text)))
        for word in sorted(counts.keys() | {stem.strip("*") for stem in stems}):
            notions = _notions_of(word, stems)[:NOTIONS_PER_WORD]
            if (notions or counts[word] >= _MIN_DOCUMENTS) and len(keys := Tokens([word]).word_keys) == 1:
                table[int(word_hashes(keys, language)[0])] = notions
    rows = [table[key] + [0] * (NOTIONS_PER_WORD - len(table[key])) for key in sorted(table)]
    return Lexicon(np.array(sorted(table), np.uint32), np.array(rows, np.uint8))


def word_vectors(documents: Sequence[Terms], lexicon: Lexicon) -> NDArray[np.int8]:
    """Words that keep the same company get like vectors: the truncated SVD of their positive mutual information."""
    each = [lexicon.entries(terms.tokens, terms.language) for terms in documents]
    words, size = np.concatenate(each), len(lexicon.hashes)
    blocks = []
    for distances in _COMPANY:
        places = np.tile(words, len(distances)), np.concatenate([np.roll(words, -distance) for distance in distances])
        counts = sparse.coo_array((np.ones(len(places[0])), places), shape=(size, size)).tocsr().tocoo()
        own, company = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
        counts.data = np.log(counts.data * company.sum() / own[counts.row] / company[counts.col]).clip(0)
        blocks.append(counts)
    directions, strengths, _ = randomized_svd(sparse.hstack(blocks, format="csr"), WIDTH, random_state=0)
    vectors = directions * np.sqrt(strengths)
    is_common = np.bincount(np.concatenate([np.unique(entries) for entries in each]), minlength=size) >= _MIN_DOCUMENTS
    vectors *= is_common[:, None] / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    vectors[0] = 0
    return np.round(vectors * 127).astype(np.int8)


def _notions_of(word: str, stems: Mapping[str, int]) -> list[int]:
    """A whole word's own, or those of the longest stems in it, in their order."""
    if word in stems:
        return [stems[word]]
    free, found = set(range(len(word))), {}
    for length in range(len(word), 0, -1):
        for start in range(len(word) - length + 1):
            part, places = word[start : start + length], set(range(start, start + length))
            is_first, is_last = start == 0, start + length == len(word)
            fitting = [f"*{part}*"] + [f"{part}*"] * is_first + [f"*{part}"] * is_last
            if (stem := next((stem for stem in fitting if stem in stems), None)) and places <= free:
                found[start] = stems[stem]
                free -= places
    return [found[start] for start in sorted(found)]
