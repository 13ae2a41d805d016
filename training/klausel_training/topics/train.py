"""Trains the topic model: the first stage once per fold, the second on its held-out opinions, the first on all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from klausel.classify.topics.choice import with_topics
from klausel.classify.topics.ensemble import OPINIONS
from klausel.classify.topics.features import lay_out, ngrams, tfidf
from klausel.classify.topics.model import TopicModel
from klausel.inference.ngrams import Vocabulary
from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.segment.sentences import split_sentences
from klausel_training.corpora import Document
from klausel_training.matrices import from_scipy, to_scipy
from klausel_training.metrics import indicator
from klausel_training.tables import Figures, print_figures
from klausel_training.topics.data import DERIVED, WRITTEN, training_documents
from klausel_training.topics.figures import by_language, verdicts
from klausel_training.topics.fitting import Examples
from klausel_training.topics.stages import HeldOut, fit_ensemble, fit_review

FOLDS = 5
MEMBERS = 3
MIN_CLAUSES = 50  # in a language, to learn it


def train(corpora: Path, out: Path) -> None:
    print_figures("topics, cross-validated", train_on(training_documents(corpora), out))


def train_on(documents: Sequence[Document], out: Path) -> Figures:
    """Writes the model, and returns its cross-validated figures."""
    documents = [replace(each, clauses=split_sentences(each.clauses, each.language)) for each in documents]
    labels = tuple(sorted({label for document in documents for topics in document.topics for label in topics}))
    languages = _languages(documents)
    if len({frozenset(topics) for document in documents for topics in document.topics}) < 2:
        raise UnreadableInputError("Every clause has the same topics, so there is nothing to tell apart.")
    folds = _folds(documents)
    vocabularies, examples = _examples(documents, labels)

    with threadpool_limits(1):  # the matrices are small, and the result then does not depend on the number of cores
        held_out = _held_out(documents, examples, folds)
        model = TopicModel(labels, languages, vocabularies, fit_ensemble(examples, MEMBERS), fit_review(held_out))
        reviews = [fit_review([each for each in held_out if each.fold != fold]) for fold in range(FOLDS)]
    model.save(out)

    labelled = [with_topics(each.clauses, reviews[each.fold](each.clauses, each.opinions), labels) for each in held_out]
    return by_language(verdicts([document for document in documents if document.source not in DERIVED], labelled))


def _languages(documents: Sequence[Document]) -> tuple[Language, ...]:
    sizes = Counter(document.language for document in documents for _ in document.clauses)
    if (most := max(sizes.values())) < MIN_CLAUSES:
        raise UnreadableInputError(f"Training needs at least {MIN_CLAUSES} clauses in one language, and has {most}.")
    return tuple(language for language in LANGUAGES if sizes[language] >= MIN_CLAUSES)


def _folds(documents: Sequence[Document]) -> list[int]:
    """A company's documents share a fold. Written clauses are in none: they are always learned from."""
    groups = sorted({document.group for document in documents if document.source != WRITTEN})
    if len(groups) < FOLDS:
        raise UnreadableInputError(f"Training needs clauses from at least {FOLDS} documents, and has {len(groups)}.")
    folds = dict(zip(groups, np.random.default_rng(0).permutation(len(groups)) % FOLDS, strict=True))
    return [folds.get(document.group, -1) for document in documents]


def _examples(documents: Sequence[Document], labels: Sequence[str]) -> tuple[tuple[Vocabulary, ...], Examples]:
    clauses = [clause for document in documents for clause in document.clauses]
    follows = np.array([place > 0 for document in documents for place in range(len(document.clauses))])
    texts, layout = lay_out(clauses, follows)
    # An n-gram counts once per company, so that a name in all of one company's documents stays rare.
    numbers = {group: number for number, group in enumerate(dict.fromkeys(each.group for each in documents))}
    groups = np.array([numbers[document.group] for document in documents for _ in document.clauses])
    bags = ngrams(texts)
    vocabularies = tuple(Vocabulary.fit(bag, np.concatenate([groups[layout.owners], groups])) for bag in bags)
    if not all(map(len, vocabularies)):
        raise UnreadableInputError("No word occurs in three documents, so there is nothing to learn from.")
    targets = indicator([topics for document in documents for topics in document.topics], labels)
    return vocabularies, Examples(to_scipy(tfidf(bags, vocabularies)), layout, targets.astype(np.float32))


def _held_out(documents: Sequence[Document], examples: Examples, folds: Sequence[int]) -> list[HeldOut]:
    sizes = [len(document.clauses) for document in documents]
    by_clause = np.repeat(folds, sizes)
    opinions = np.zeros((*examples.targets.shape, len(OPINIONS)), dtype=np.float32)
    for fold in range(FOLDS):
        unseen = examples[np.flatnonzero(by_clause == fold)]
        ensemble = fit_ensemble(examples[np.flatnonzero(by_clause != fold)], members=1)
        opinions[by_clause == fold] = ensemble(from_scipy(unseen.features), unseen.layout)
    return [
        HeldOut(document.clauses, opinions[end - size : end], examples.targets[end - size : end], fold)
        for document, size, end, fold in zip(documents, sizes, accumulate(sizes), folds, strict=True)
        if document.source not in DERIVED
    ]
