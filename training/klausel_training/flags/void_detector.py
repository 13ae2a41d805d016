"""A broad detector of potentially void clauses, for comparison on AGB-DE only. No shopper sees what it finds."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from klausel.classify.flags.terms import plain
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel_training.flags.agb_de import Side
from klausel_training.flags.thresholds import best_f1
from klausel_training.matrices import to_scipy
from klausel_training.metrics import Marks

_CUES = tomllib.loads(Path(__file__).with_name("void_cues.toml").read_text(encoding="utf-8"))
_CUE_WEIGHT = 0.3


def detect_void(training: Side, clauses: Sequence[Clause]) -> Marks:
    """Adds to the flags what a logistic regression finds in the clauses that have none."""
    vocabulary = Vocabulary.fit(_grams(training.clauses), np.arange(len(training.clauses)))
    rows = _features(training.clauses, vocabulary)
    model = LogisticRegression(C=3, class_weight="balanced", solver="liblinear", random_state=0)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    scores = cross_val_predict(model, rows, training.void, cv=folds, method="decision_function")
    # The rules were written from the training side, so they do better there than they will on other clauses.
    unflagged = ~has_flag(training.clauses)
    _, threshold = best_f1(scores[unflagged], training.void[unflagged])
    found = model.fit(rows, training.void).decision_function(_features(clauses, vocabulary)) >= threshold
    return found | has_flag(clauses)


def has_flag(clauses: Sequence[Clause]) -> Marks:
    return np.array([bool(clause.flags) for clause in clauses])


def _grams(clauses: Sequence[Clause]) -> Grams:
    tokens = Tokens([clause.text for clause in clauses])
    return tokens.words(1) + tokens.words(2)


def _features(clauses: Sequence[Clause], vocabulary: Vocabulary) -> sparse.csr_array:
    texts = [plain(clause.text) for clause in clauses]
    cues: NDArray[np.bool_] = np.array([[bool(re.search(cue, text)) for cue in _CUES.values()] for text in texts])
    marks = np.column_stack([cues, [clause.business_only for clause in clauses]])
    return sparse.hstack([to_scipy(vocabulary.tfidf(_grams(clauses))), sparse.csr_array(marks * _CUE_WEIGHT)], "csr")
