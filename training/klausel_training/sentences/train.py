"""Fits the sentence model: a linear SVM over type and party together, calibrated and thresholded out of fold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.model_selection import GroupKFold
from sklearn.svm import LinearSVC

from klausel.classify.sentence_types.features import VIEWS, feature_matrix, sentence_grams
from klausel.classify.sentence_types.grammar import Parse, grammar_of
from klausel.classify.sentence_types.labels import label_of, withheld
from klausel.classify.sentence_types.model import FILE, VERSION, Classifier
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.weights import save_arrays
from klausel.install.command import command
from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.report import Sentence
from klausel_training.matrices import to_scipy
from klausel_training.sentences.data import Example, Page, as_terms, labelled_pages, written_sentences

FITTED_SPLITS = ("train", "validation")
PRECISION = 0.90

_FOLDS = 5
_COST = 0.12
_SHARES = (1.0, 1.0, 0.5)  # of the margins of class, type and party
_NEVER = -10.0
_WEIGHTS = {"sample": 1.0, "extra": 0.35, "written": 1.0}  # the extra sentences were picked for being hard
_MIN_EXAMPLES = 12  # of a class
_MIN_GUESSES = 10  # fewer say nothing about precision
_MIN_SCORE = 0.5
_WEIGHT_STEPS = 127  # weights are stored as bytes


@dataclass(frozen=True)
class Fitted:
    classifier: Classifier
    sample: list[Example]
    out_of_fold: list[Sentence]  # what a model that never saw its company says of each sentence of the sample


@dataclass(frozen=True)
class _Rows:
    """The labelled sentences, with a parse and a row of `features` each."""

    examples: list[Example]
    groups: list[str]
    parses: list[Parse]
    vocabulary: Vocabulary
    features: sparse.csr_array


def train(corpora: Path, out: Path) -> None:
    classifiers = {language: fit_corpora(corpora, language).classifier for language in LANGUAGES}
    arrays = [classifier.to_arrays(language) for language, classifier in classifiers.items()]
    save_arrays(out / FILE, {name: array for each in arrays for name, array in each.items()}, VERSION)


def fit_corpora(corpora: Path, language: Language) -> Fitted:
    return fit(labelled_pages(corpora, language, FITTED_SPLITS), written_sentences(language), language)


def fit(pages: Sequence[Page], written: Sequence[Example], language: Language) -> Fitted:
    if len({page.group for page in pages if any(each.origin == "sample" for each in page.sentences)}) < _FOLDS:
        raise UnreadableInputError(f"The corpora hold too few labelled sentences ({language}). Run: {command('data')}")
    labelled = [*written, *(each for page in pages for each in page.sentences if each.origin)]
    counts = Counter((each.type, each.party) for each in labelled)
    classes = sorted(each for each, count in counts.items() if count >= _MIN_EXAMPLES)
    rows = _rows(pages, written, language)
    numbers = {each: number for number, each in enumerate(classes)}
    truth = np.array([numbers.get((each.type, each.party), -1) for each in rows.examples])
    sample = np.flatnonzero([each.origin == "sample" for each in rows.examples])

    margins = _out_of_fold(rows, truth, sample, classes)
    sharpness = _sharpness(margins, truth[sample])
    chances = softmax(margins * sharpness, axis=1)
    best, scores = chances.argmax(axis=1), chances.max(axis=1)
    allowed = ~np.concatenate(
        [withheld(rows.parses[row], classes, own) for row, own in zip(sample, best[:, None], strict=True)]
    )
    candidates = [allowed & (best == number) & bool(label_of(*each)) for number, each in enumerate(classes)]
    thresholds = np.array([threshold(scores[own], (truth[sample] == best)[own]) for own in candidates], np.float32)

    weights, biases = _fit_rows(rows, truth, truth >= 0, classes)
    step = float(np.abs(weights).max()) / _WEIGHT_STEPS
    rounded = np.rint(weights / step).astype(np.int8)
    classifier = Classifier(classes, rows.vocabulary, rounded, step * float(sharpness), biases * sharpness, thresholds)
    shown = allowed & (scores >= thresholds[best])
    guesses = [
        Sentence(0, 0, kind, party, score, label_of(kind, party) if show else None)
        for (kind, party), score, show in zip([classes[each] for each in best], scores.tolist(), shown, strict=True)
    ]
    return Fitted(classifier, [rows.examples[row] for row in sample], guesses)


def threshold(scores: NDArray[np.float32], correct: NDArray[np.bool_]) -> float:
    """The lowest score from which enough guesses are made, and precisely enough; infinite if there is none."""
    order = np.argsort(-scores)
    made = np.arange(1, len(order) + 1)
    precise = np.cumsum(correct[order]) / made >= PRECISION
    reliable = scores[order][precise & (made >= _MIN_GUESSES) & correct[order]]
    return max(_MIN_SCORE, float(reliable.min(initial=np.inf)))


def linear_svm(
    features: sparse.csr_array, truth: NDArray[np.intp], cost: float, weights: NDArray[np.float64] | None = None
) -> LinearSVC:
    narrow = (features.data, features.indices.astype(np.int32), features.indptr.astype(np.int32))  # as liblinear needs
    svm = LinearSVC(C=cost, tol=0.03, dual=True, random_state=0)
    return svm.fit(sparse.csr_array(narrow, shape=features.shape), truth, weights)


def _rows(pages: Sequence[Page], written: Sequence[Example], language: Language) -> _Rows:
    examples: list[Example] = []
    groups: list[str] = []
    keys, views, parses = [], [], []
    for page in [*pages, *(Page("", (example,)) for example in written)]:
        terms = as_terms(page.sentences, language)
        parse = grammar_of(language).parse(terms)
        labelled = np.array([each.origin is not None for each in page.sentences], dtype=np.bool_)
        grams = sentence_grams(terms, parse)
        kept = np.repeat(labelled, len(VIEWS))
        keys.append(grams.keys[kept[grams.rows]])
        views.append((np.cumsum(kept) - 1 + len(examples) * len(VIEWS))[grams.rows[kept[grams.rows]]])
        parses += [parse[number : number + 1] for number in np.flatnonzero(labelled)]
        examples += [each for each in page.sentences if each.origin]
        groups += [page.group] * labelled.sum()
    grams = Grams(np.concatenate(keys), np.concatenate(views), len(examples) * len(VIEWS))
    sources = np.unique([group or f"#{row}" for row, group in enumerate(groups)], return_inverse=True)[1]
    vocabulary = Vocabulary.fit(grams, np.repeat(sources, len(VIEWS)))
    return _Rows(examples, groups, parses, vocabulary, to_scipy(feature_matrix(grams, vocabulary)))


def _fit_rows(
    rows: _Rows, truth: NDArray[np.intp], chosen: NDArray[np.bool_], classes: Sequence[tuple[str, str]]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Weights and biases. A class's margin adds up its own, its type's and its party's, so that classes share evidence.

    One without an example among the chosen rows gets a margin that never wins.
    """
    features = rows.features[chosen]
    example_weights = np.array([_WEIGHTS[each.origin or ""] for each in rows.examples])[chosen]
    weights = np.zeros((len(rows.vocabulary), len(classes)), dtype=np.float32)
    biases = np.zeros(len(classes), dtype=np.float32)
    for names, share in zip((range(len(classes)), *zip(*classes, strict=True)), _SHARES, strict=True):
        merged = np.unique(names, return_inverse=True)[1]
        svm = linear_svm(features, merged[truth[chosen]], _COST, example_weights)
        columns = np.searchsorted(svm.classes_, merged).clip(max=len(svm.classes_) - 1)
        weights += share * svm.coef_.T[:, columns]
        biases += share * svm.intercept_[columns]
    biases[np.bincount(truth[chosen], minlength=len(classes)) == 0] = _NEVER
    return weights, biases


def _out_of_fold(
    rows: _Rows, truth: NDArray[np.intp], sample: NDArray[np.intp], classes: Sequence[tuple[str, str]]
) -> NDArray[np.float32]:
    groups = np.array(rows.groups)
    margins = np.zeros((len(sample), len(classes)), dtype=np.float32)
    for _, held_out in GroupKFold(_FOLDS).split(sample, groups=groups[sample]):
        others = (truth >= 0) & ~np.isin(groups, groups[sample[held_out]])
        weights, biases = _fit_rows(rows, truth, others, classes)
        margins[held_out] = rows.features[sample[held_out]] @ weights + biases
    return margins


def _sharpness(margins: NDArray[np.float32], truth: NDArray[np.intp]) -> np.float32:
    """The factor that turns margins into calibrated chances (temperature scaling)."""
    known = np.flatnonzero(truth >= 0)

    def loss(factor: float) -> float:
        return -log_softmax(margins * factor, axis=1)[known, truth[known]].mean()

    return np.float32(minimize_scalar(loss, bounds=(0.2, 10)).x)
