"""`klausel train --only questions`: distil word vectors, tune them on questions, and weigh their signals."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from klausel.inference.activations import sigmoid
from klausel.inference.ngrams import MIN_DOCUMENTS
from klausel.inference.sparse import Floats
from klausel.lang import LANGUAGES
from klausel.questions.index import Index
from klausel.questions.lexicon import Lexicon, unit
from klausel.questions.model import Networks, QuestionModel, Subjects, verdict_signals
from klausel.questions.signals import Query, Signals
from klausel_training.questions.data import AskedTerms, Origin, asked_terms, general_questions, wording_of
from klausel_training.questions.distillation import Distillation
from klausel_training.questions.networks import Trial, fit_networks, sentence_lists
from klausel_training.questions.tuning import tuned
from klausel_training.questions.vocabulary import Words
from klausel_training.tables import Figures, print_figures

SEED = 0
FOLDS = 4
SURE_SHARE = 0.85  # of the answered questions, out of fold
_GENERAL_TRIALS = 4  # of a document's general questions
# Steps of rounding per standard deviation, which take about 3.5 and 2.3 bits a dimension in the file.
_FINE, _COARSE = 2.5, 1.0  # for the words that terms use, and for the others


def train(corpora: Path, out: Path) -> None:
    documents = asked_terms(corpora, ("train", "validation"))
    distillation, random = Distillation.of(documents, Words.of(documents)), np.random.default_rng(SEED)
    trials: list[Trial] = []
    for fold in range(FOLDS):
        lexicon, to_answer = word_vectors(distillation, [one for one in documents if fold_of(one) != fold])
        for document in documents:
            if fold_of(document) == fold:
                trials += trials_of(document, lexicon, to_answer, random)
    figures, sure_from = cross_validated(trials)
    print_figures("questions, cross-validated", figures)
    lexicon, to_answer = word_vectors(distillation, documents)
    QuestionModel(lexicon, to_answer, fit_networks(trials, SEED), _subjects(lexicon, to_answer), sure_from).save(out)


def fold_of(document: AskedTerms) -> int:
    return zlib.crc32(document.company.encode()) % FOLDS


def word_vectors(distillation: Distillation, documents: Sequence[AskedTerms]) -> tuple[Lexicon, Floats]:
    words = distillation.words
    distilled = distillation.vectors(example.wording for document in documents for example in document.examples)
    vectors, weights, to_answer = tuned(distilled, words, documents, SEED)
    steps = np.where(words.uses >= MIN_DOCUMENTS, _FINE, _COARSE)[:, None]
    directions = np.round(unit(vectors) * np.sqrt(vectors.shape[1]) * steps).astype(np.int8)
    lengths = np.linalg.norm(vectors, axis=1).astype(np.float16)
    return Lexicon(words.table, words.beginnings(), directions, lengths, weights.astype(np.float16)), to_answer


def trials_of(
    document: AskedTerms, lexicon: Lexicon, to_answer: Floats, random: np.random.Generator
) -> Iterator[Trial]:
    index, general = Index.of(document.terms, lexicon), document.of_origin(Origin.GENERAL)
    some = [general[number] for number in random.permutation(len(general))[:_GENERAL_TRIALS]]
    for example in (*document.of_origin(Origin.LABELLED, Origin.WRITTEN), *some):
        for language, question in example.wording.items():
            yield Trial(document, example, language, Signals.of(Query.of(question, lexicon, to_answer), index))


def cross_validated(trials: Sequence[Trial]) -> tuple[Figures, dict[str, float]]:
    """On the labelled clauses, by the languages of question and terms; and the chances from which to be sure."""
    found: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for fold in range(FOLDS):
        networks = fit_networks([trial for trial in trials if fold_of(trial.document) != fold], SEED)
        for trial in trials:
            if fold_of(trial.document) == fold:
                for name, value in _outcomes(trial, networks):
                    found[trial.language, trial.document.terms.language][name].append(value)
    sure_from = {one: float(np.quantile(found[one, one]["sure"], 1 - SURE_SHARE)) for one in LANGUAGES}
    figures: Figures = {}
    for (asked, told), outcomes in sorted(found.items()):
        outcomes["sure"] = [chance >= sure_from[told] for chance in outcomes["sure"]]
        outcomes["silent"] = [chance < sure_from[told] for chance in outcomes["silent"]]
        figures[f"{asked} on {told}"] = {name: float(np.mean(outcomes[name])) for name in sorted(outcomes)}
    return figures, sure_from


def _outcomes(trial: Trial, networks: Networks) -> Iterator[tuple[str, float]]:
    for signals, is_right in sentence_lists(trial):
        yield "sentence", is_right[networks.sentences(signals).argmax()]
    if trial.example.origin is Origin.LABELLED:
        logits = networks.clauses(trial.signals.clauses)[:, 0]
        chance = sigmoid(networks.answers(verdict_signals(trial.signals, logits)))[0]
        yield "sure" if trial.example.sentences else "silent", chance
        if trial.example.sentences:
            hits = trial.right_clauses[np.argsort(-logits)[:3]]
            yield from (("first", hits[0]), ("three", hits.max()))


def _subjects(lexicon: Lexicon, to_answer: Floats) -> Subjects:
    pairs = [
        (name, Query.of(question, lexicon, to_answer).vector)
        for line in general_questions()
        for name in (*line.get("facts", ()), *line.get("flags", ()))
        for question in wording_of(line).values()
    ]
    return Subjects(np.array([name for name, _ in pairs]), np.array([vector for _, vector in pairs]))
