"""Trains the linear model of a line's words, and the table of each language's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from klausel.inference.ngrams import Vocabulary
from klausel.inference.tokens import Tokens
from klausel.lang.folding import folded
from klausel.segment.cues import Title
from klausel.segment.line_scores import TEXT_TYPES, LineModel, line_features, line_grams
from klausel.segment.roles import LEARNED_ROLES, Role
from klausel.segment.word_table import WordTable
from klausel_training.corpora import LABELS, documents, read_jsonl
from klausel_training.matrices import to_scipy
from klausel_training.reader.examples import Example, text_type
from klausel_training.reader.foreign_words import FOREIGN_WORDS

WRITTEN = ("written.jsonl", "written-small-shops.jsonl", "written-informal.jsonl", "not-terms.jsonl")
LEAST_DOCUMENTS = 5
LANGUAGE_WORDS = 4_000
PROSE = 60  # characters
PROSE_SHARES = {"terms": 1.0, "privacy": 0.25, "other": 0.6}


@dataclass(frozen=True)
class Sample:
    text: str
    document: str
    language: str
    text_type: str
    role: Role | None = None


def loose_samples(corpora: Path) -> list[Sample]:
    """Text that comes without a page: the clauses of AGB-DE, and what we wrote."""
    samples = [
        Sample(clause.text, document.group, document.language, text_type(topics))
        for document in documents(corpora)
        if document.source == "agb-de" and document.split != "test"
        for clause, topics in zip(document.clauses, document.topics, strict=True)
    ]
    rows = enumerate(row for file in WRITTEN for row in read_jsonl(LABELS / file))
    return samples + [
        Sample(row["text"], f"written {index}", row["language"], row.get("kind") or text_type(row["topics"]))
        for index, row in rows
    ]


def page_samples(example: Example) -> Iterator[Sample]:
    lines, roles = example.labelled_lines()
    titles = [line.title for line in lines if line.block.heading_level]
    is_privacy_policy = not example.has_clauses and Title.PRIVACY in titles[:3]
    for line, role in zip(lines, roles, strict=True):
        if role:
            kind = "privacy" if line.block.text in example.on_privacy else "terms"
            yield Sample(line.body, example.group, example.language, kind, role)
        elif is_privacy_policy and len(line.body) > PROSE:
            yield Sample(line.body, example.group, example.language, "privacy")
        elif not (example.has_clauses and len(line.body) > 200):  # long ones are often other legal text
            yield Sample(line.body, example.group, example.language, "other")


def fit_lines(samples: Sequence[Sample], seed: int) -> LineModel:
    tokens = Tokens([folded(sample.text) for sample in samples])
    grams, sources = line_grams(tokens), np.unique([sample.document for sample in samples], return_inverse=True)[1]
    vocabulary = Vocabulary.fit(grams, sources, LEAST_DOCUMENTS)
    features = to_scipy(line_features(vocabulary, grams))
    types, roles = np.array([s.text_type for s in samples]), np.array([s.role or "" for s in samples])
    balancing = _balancing(samples)
    tasks = [(types != "", types == name, balancing) for name in TEXT_TYPES]
    tasks += [(roles != "", roles == role, np.ones(len(samples))) for role in LEARNED_ROLES]
    fits = [
        LogisticRegression(C=2, solver="liblinear", dual=True, tol=0.1, random_state=seed).fit(
            features[rows], target[rows], sample_weight=row_weights[rows]
        )
        for rows, target, row_weights in tasks
    ]
    return LineModel(
        vocabulary,
        np.vstack([fit.coef_ for fit in fits]).T.astype(np.float32, order="C"),
        np.concatenate([fit.intercept_ for fit in fits]).astype(np.float32),
        _language_words(samples, tokens),
    )


def _balancing(samples: Sequence[Sample]) -> NDArray[np.float64]:
    """Nearly all our prose is terms. Unweighted, the model would take any long line for a clause."""
    cells = [(sample.language, sample.text_type) if len(sample.text) > PROSE else None for sample in samples]
    sizes = Counter(cells)
    weights = [PROSE_SHARES[cell[1]] * sizes[cell[0], "terms"] / sizes[cell] if cell else 1.0 for cell in cells]
    return np.minimum(weights, 20)  # a few lines of a scarce type must not decide everything


def _language_words(samples: Sequence[Sample], tokens: Tokens) -> WordTable:
    """The frequent words of each language's terms, each shared out by how frequent it is in which."""
    languages = sorted({sample.language for sample in samples})
    of_line = np.array([languages.index(s.language) if s.text_type == "terms" else -1 for s in samples])
    keys, words = np.unique(tokens.word_keys, return_inverse=True)
    counts = np.stack([np.bincount(words, of_line[tokens.word_rows] == n, len(keys)) for n in range(len(languages))], 1)
    # Numbers, signs and single letters belong to every language.
    neutral = Tokens([" ".join([*"abcdefghijklmnopqrstuvwxyz§€$£%", *("0" * n for n in range(1, 12))])]).word_keys
    counts[np.isin(keys, neutral)] = 0
    frequent = np.unique(np.argsort(-counts, axis=0, kind="stable")[:LANGUAGE_WORDS])
    frequent = frequent[counts[frequent].any(axis=1)]
    rates = counts[frequent] / counts.sum(axis=0)

    foreign = np.unique(Tokens([folded(" ".join(FOREIGN_WORDS.values()))]).word_keys)
    all_keys = np.union1d(keys[frequent], foreign)
    shares = np.zeros((len(all_keys), len(languages) + 1), dtype=np.float32)
    shares[np.searchsorted(all_keys, keys[frequent]), :-1] = rates / rates.sum(axis=1, keepdims=True)
    shares[np.searchsorted(all_keys, foreign)] = np.eye(len(languages) + 1)[-1]
    return WordTable((*languages, "other"), all_keys, shares)
