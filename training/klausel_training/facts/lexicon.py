"""Builds the lexicon from the stems in `data/written-facts/<language>/notions.toml`."""

import re
import tomllib
from collections.abc import Mapping, Sequence

import numpy as np

from klausel.classify.facts.lexicon import NEGATIONS, PARTIES, Lexicon, word_hashes
from klausel.inference.tokens import Tokens
from klausel.lang import LANGUAGES
from klausel.lang.folding import folded
from klausel.segment.terms import Terms
from klausel_training.facts.written import FOLDER

_WORD = re.compile(r"(?:[^\W_]|[§€$£%])+")
_NOTIONS_PER_WORD = 2


def lexicon_of(documents: Sequence[Terms]) -> Lexicon:
    """Of all words in the documents that have a notion. A notion has the same number in every language."""
    sources = {name: tomllib.loads((FOLDER / name / "notions.toml").read_text(encoding="utf-8")) for name in LANGUAGES}
    names = dict.fromkeys([*NEGATIONS, *PARTIES, *sorted(set().union(*sources.values()))])
    numbers = {name: number for number, name in enumerate(names, 1)}
    table: dict[int, list[int]] = {}
    for language, source in sources.items():
        stems = {stem: numbers[name] for name, entries in source.items() for stem in folded(entries).split()}
        texts = (text for terms in documents if terms.language == language for text in terms.folded)
        words = set(_WORD.findall(re.sub(r"\d", "0", " ".join(texts))))
        for word in sorted(words | {stem.strip("*") for stem in stems}):
            if (notions := _notions_of(word, stems)) and len(keys := Tokens([word]).word_keys) == 1:
                table[int(word_hashes(keys, language)[0])] = [*notions, 0][:_NOTIONS_PER_WORD]
    return Lexicon(np.array(sorted(table), np.uint32), np.array([table[key] for key in sorted(table)], np.uint8))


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
