"""Fits the sentence model: a linear SVM over type and party together, calibrated and thresholded out of fold."""

from collections import Counter, defaultdict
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
from klausel.classify.sentence_types.grammar import GRAMMARS, Keys, Parse
from klausel.classify.sentence_types.labels import label_of, withheld
from klausel.classify.sentence_types.model import FILE, Classifier
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.weights import save_arrays
from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.report import Sentence
from klausel_training.matrices import to_scipy
from klausel_training.sentences.data import Example, Page, labelled_pages, written_sentences

FITTED_SPLITS = ("train", "validation")
PRECISION = 0.90

_FOLDS = 5
_COST = 0.12
_WEIGHTS = {"sample": 1.0, "extra": 0.35, "written": 1.0}  # the extra sentences were picked for being hard
_MIN_EXAMPLES = 12  # of a class
_MIN_GUESSES = 10  # fewer say nothing about precision
_MIN_SCORE = 0.5
_COMMON_IN_GROUPS = 5


@dataclass(frozen=True)
class Fitted:
    classifier: Classifier
    sample: list[Example]
    out_of_fold: list[Sentence]  # what a model that never saw its company says of each sentence of the sample


@dataclass(frozen=True)
class _Rows:
    """The labelled sentences, with one row of `features` and of `withheld` each."""

    examples: list[Example]
    groups: list[str]
    vocabulary: Vocabulary
    features: sparse.csr_array
    withheld: NDArray[np.bool_]


def train(corpora: Path, out: Path) -> None:
    classifiers = {language: fit_corpora(corpora, language).classifier for language in LANGUAGES}
    arrays = [classifier.to_arrays(language) for language, classifier in classifiers.items()]
    save_arrays(out / FILE, {name: array for each in arrays for name, array in each.items()})


def fit_corpora(corpora: Path, language: Language) -> Fitted:
    return fit(labelled_pages(corpora, language, FITTED_SPLITS), written_sentences(language), language)


def fit(pages: Sequence[Page], written: Sequence[Example], language: Language) -> Fitted:
    if len({page.group for page in pages if any(each.origin == "sample" for each in page.sentences)}) < _FOLDS:
        raise UnreadableInputError(f"The corpora hold too few labelled sentences ({language}). Run: klausel data")
    labelled = [*written, *(each for page in pages for each in page.sentences if each.origin)]
    counts = Counter((each.type, each.party) for each in labelled)
    classes = sorted(each for each, count in counts.items() if count >= _MIN_EXAMPLES)
    common_words = _common_words(pages, language)
    rows = _rows(pages, written, language, common_words, classes)
    numbers = {each: number for number, each in enumerate(classes)}
    truth = np.array([numbers.get((each.type, each.party), -1) for each in rows.examples])
    sample = np.flatnonzero([each.origin == "sample" for each in rows.examples])

    margins = _out_of_fold(rows, truth, sample, len(classes))
    sharpness = _sharpness(margins, truth[sample])
    chances = softmax(margins * sharpness, axis=1)
    best, scores = chances.argmax(axis=1), chances.max(axis=1)
    allowed = ~rows.withheld[sample, best]
    candidates = [allowed & (best == number) & bool(label_of(*each)) for number, each in enumerate(classes)]
    thresholds = np.array([threshold(scores[own], (truth[sample] == best)[own]) for own in candidates], np.float32)

    weights, biases = _fit_rows(rows, truth, truth >= 0, len(classes))
    classifier = Classifier(classes, common_words, rows.vocabulary, weights * sharpness, biases * sharpness, thresholds)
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


def _common_words(pages: Sequence[Page], language: Language) -> Keys:
    by_group: dict[str, list[str]] = defaultdict(list)
    for page in pages:
        by_group[page.group] += [each.text for each in page.sentences]
    used = [np.unique(GRAMMARS[language].parse(texts).words) for texts in by_group.values()]
    words, groups = np.unique(np.concatenate(used), return_counts=True)
    return words[groups >= _COMMON_IN_GROUPS]


def _rows(
    pages: Sequence[Page],
    written: Sequence[Example],
    language: Language,
    common_words: Keys,
    classes: Sequence[tuple[str, str]],
) -> _Rows:
    def parse(sentences: Sequence[Example], words: Keys | None) -> Parse:
        return GRAMMARS[language].parse([each.text for each in sentences], words)

    apart = [each for example in written for each in (Example(""), example)]  # no written sentence follows another
    parts = [(page.group, page.sentences, parse(page.sentences, common_words)) for page in pages]
    examples: list[Example] = []
    groups: list[str] = []
    keys, views, vetoes = [], [], []
    for group, sentences, parsed in [*parts, ("", apart, parse(apart, None))]:
        labelled = np.array([each.origin is not None for each in sentences], dtype=np.bool_)
        grams = sentence_grams(parsed, [each.heading for each in sentences])
        kept = np.repeat(labelled, len(VIEWS))
        keys.append(grams.keys[kept[grams.rows]])
        views.append((np.cumsum(kept) - 1 + len(examples) * len(VIEWS))[grams.rows[kept[grams.rows]]])
        vetoes.append(withheld(parsed, classes)[labelled])
        examples += [each for each in sentences if each.origin]
        groups += [group] * labelled.sum()
    grams = Grams(np.concatenate(keys), np.concatenate(views), len(examples) * len(VIEWS))
    sources = np.unique([group or f"#{row}" for row, group in enumerate(groups)], return_inverse=True)[1]
    vocabulary = Vocabulary.fit(grams, np.repeat(sources, len(VIEWS)))
    return _Rows(examples, groups, vocabulary, to_scipy(feature_matrix(grams, vocabulary)), np.vstack(vetoes))


def _fit_rows(
    rows: _Rows, truth: NDArray[np.intp], chosen: NDArray[np.bool_], class_count: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Weights and biases. A class without an example among the chosen rows gets a margin that never wins."""
    example_weights = np.array([_WEIGHTS[each.origin or ""] for each in rows.examples])
    svm = linear_svm(rows.features[chosen], truth[chosen], _COST, example_weights[chosen])
    weights = np.zeros((len(rows.vocabulary), class_count), dtype=np.float32)
    biases = np.full(class_count, -2, dtype=np.float32)
    weights[:, svm.classes_], biases[svm.classes_] = svm.coef_.T, svm.intercept_
    return weights, biases


def _out_of_fold(
    rows: _Rows, truth: NDArray[np.intp], sample: NDArray[np.intp], class_count: int
) -> NDArray[np.float32]:
    groups = np.array(rows.groups)
    margins = np.zeros((len(sample), class_count), dtype=np.float32)
    for _, held_out in GroupKFold(_FOLDS).split(sample, groups=groups[sample]):
        others = (truth >= 0) & ~np.isin(groups, groups[sample[held_out]])
        weights, biases = _fit_rows(rows, truth, others, class_count)
        margins[held_out] = rows.features[sample[held_out]] @ weights + biases
    return margins


def _sharpness(margins: NDArray[np.float32], truth: NDArray[np.intp]) -> np.float32:
    """The factor that turns margins into calibrated chances (temperature scaling)."""
    known = np.flatnonzero(truth >= 0)

    def loss(factor: float) -> float:
        return -log_softmax(margins * factor, axis=1)[known, truth[known]].mean()

    return np.float32(minimize_scalar(loss, bounds=(1, 10)).x)
