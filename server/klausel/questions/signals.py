"""How well each sentence and each clause fits a question, measured in several ways for the networks to weigh."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from klausel.inference.sparse import Floats
from klausel.inference.tokens import Tokens
from klausel.lang.folding import folded
from klausel.questions.index import Index, Runs, letter_runs
from klausel.questions.lexicon import Lexicon, unit

MOST_WORDS = 40  # of a question
_SPREAD = 12  # turns a cosine into a logit


@dataclass(frozen=True, slots=True)
class Query:
    words: list[str]
    directions: Floats
    weights: Floats
    vector: Floats  # where its answer is expected

    @classmethod
    def of(cls, question: str, lexicon: Lexicon, to_answer: Floats) -> Self:
        tokens = Tokens([folded(question)])
        typed = [tokens.spelling(number) for number in range(len(tokens.word_keys))]
        words = list(dict.fromkeys(reversed(typed)))[:MOST_WORDS][::-1]  # in a long text, the question comes last
        meanings = lexicon.typed_meanings(words, unfinished=question[-1:].isalpha())
        vector = unit(unit(meanings.lengths @ meanings.directions) @ to_answer)
        return cls(words, meanings.directions, meanings.weights, vector)


@dataclass(frozen=True, slots=True)
class Signals:
    sentences: Floats  # a row for each
    clauses: Floats
    question: Floats  # one row: what the whole document has of the question

    @classmethod
    def of(cls, query: Query, index: Index) -> Self:
        count, by_clause = len(index.lengths), index.by_clause
        closeness = index.texts @ query.vector
        sentences, headings, wholes = [closeness[:count]], [closeness[count:]], [index.clauses @ query.vector]
        overall = [query.weights.sum(), len(query.words)]
        by_text = Runs(index.bags.rows, len(index.texts))
        for likeness in (np.maximum(index.words @ query.directions.T, 0) ** 2, _spelt_alike(query, index) ** 3):
            in_texts = by_text.reduce(np.maximum, likeness[index.bags.columns])
            in_clauses = np.maximum(by_clause.reduce(np.maximum, in_texts[:count]), in_texts[count:])
            rarity = np.log((len(in_clauses) + 1) / ((in_clauses**2).sum(axis=0) + 1))
            for weights in (query.weights, query.weights * rarity):
                shares = weights / (weights.sum() + 0.3)
                sentences.append(in_texts[:count] @ shares)
                headings.append(in_texts[count:] @ shares)
                wholes.append(in_clauses @ shares)
            # An answer is less likely, the more an important word is missing.
            wholes.append(((1 - in_clauses) * query.weights).max(axis=1, initial=0))
            missing = (1 - in_clauses.max(axis=0)) * query.weights
            overall += [missing.max(initial=0), missing.sum(), missing.sum() / (query.weights.sum() + 0.3)]

        per_sentence = np.column_stack(sentences)
        best = by_clause.reduce(np.maximum, per_sentence)
        fits = np.column_stack([best, *wholes, *headings])
        leading = _SPREAD * (best[:, 0] + wholes[0] + wholes[1])
        shape = np.log1p(by_clause.reduce(np.add, np.column_stack([index.lengths, np.ones(count)])))
        clauses = np.column_stack([fits, fits - fits.max(axis=0), shape, _surroundings(leading, index.by_section)])
        is_first = np.diff(by_clause.owners, prepend=-1) > 0
        per_sentence = np.column_stack([per_sentence, index.lengths < 5, is_first])
        question = np.array([*np.log1p([*overall, len(clauses)]), *fits.max(axis=0)])
        return cls(*(signals.astype(np.float32) for signals in (per_sentence, clauses, question)))


def _spelt_alike(query: Query, index: Index) -> Floats:
    """The share of each asked word's runs of letters that each word of the document has: 0.9 for a compound of it."""
    asked, letters = letter_runs(query.words), index.letters
    places = np.searchsorted(letters.hashes, asked.hashes)
    is_shared = (np.append(letters.hashes, 0)[places] == asked.hashes)[asked.which]
    has, askers = np.zeros((len(letters.hashes), len(query.words)), dtype=np.float32), asked.rows[is_shared]
    has[places[asked.which[is_shared]], askers] = 1 / np.bincount(asked.rows)[askers]
    entries = np.flatnonzero(has.sum(axis=1)[letters.which])
    return Runs(letters.rows[entries], len(index.words)).reduce(np.add, has[letters.which[entries]])


def _surroundings(logits: Floats, by_section: Runs) -> Floats:
    """How each clause, its neighbours and the best one of its section compare with the best of all."""
    behind = np.maximum(logits - logits.max(), -_SPREAD)
    padded = np.pad(behind, 1, constant_values=-_SPREAD)
    section = by_section.reduce(np.maximum, behind)[by_section.owners]
    return np.column_stack([behind, padded[:-2], padded[2:], section, np.linspace(0, 1, len(behind))])
