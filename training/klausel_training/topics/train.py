"""Trains the first stage without some companies, the second on its opinions of them, the first on all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from klausel.classify.topics.choice import with_topics
from klausel.classify.topics.ensemble import OPINIONS
from klausel.classify.topics.features import lay_out, tfidf
from klausel.classify.topics.model import TopicModel
from klausel.inference.ngrams import MIN_DOCUMENTS, Vocabulary
from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.segment.sentences import split_sentences
from klausel.segment.terms import Terms
from klausel_training.corpora import Document
from klausel_training.matrices import from_scipy, to_scipy
from klausel_training.metrics import indicator
from klausel_training.tables import Figures, print_figures
from klausel_training.topics.data import DERIVED, companies, training_documents
from klausel_training.topics.examples import Examples
from klausel_training.topics.figures import by_language, verdicts
from klausel_training.topics.lessons import FILE as LESSONS
from klausel_training.topics.lessons import load_lessons, spared_companies
from klausel_training.topics.stages import HeldOut, fit_ensemble, fit_second_stage

FOLDS = 5
MEMBERS = 2
MANY_CLAUSES = 10_000  # from here on an n-gram needs one more company, which keeps the file small
MIN_CLAUSES = 50  # in a language, to learn it


def train(corpora: Path, out: Path) -> None:
    print_figures("topics, held out", train_on(training_documents(corpora), out, LESSONS))


def train_on(documents: Sequence[Document], out: Path, lessons: Path | None = None) -> Figures:
    """Writes the model, and returns its figures on held-out documents."""
    documents = [replace(each, clauses=split_sentences(each.clauses, each.language)) for each in documents]
    labels = tuple(sorted({label for document in documents for topics in document.topics for label in topics}))
    languages = _languages(documents)
    if len({frozenset(topics) for document in documents for topics in document.topics}) < 2:
        raise UnreadableInputError("Every clause has the same topics, so there is nothing to tell apart.")
    if lessons:  # they betray all companies but the spared ones, which are few enough to hold out in one round
        folds, rounds = folds_of(spared_companies(lessons, companies(documents))), [list(range(FOLDS))]
    else:
        folds, rounds = folds_of(companies(documents)), [[fold] for fold in range(FOLDS)]
    vocabularies, examples = _examples(documents, labels, lessons)

    with threadpool_limits(1):  # the matrices are small, and the result then does not depend on the number of cores
        held_out = _held_out(documents, examples, folds, rounds)
        model = TopicModel(labels, languages, vocabularies, fit_ensemble(examples, MEMBERS), fit_second_stage(held_out))
        second_stages = [fit_second_stage([each for each in held_out if each.fold != fold]) for fold in range(FOLDS)]
    model.save(out)

    labelled = [
        with_topics(each.document.clauses, second_stages[each.fold](each.document.clauses, each.opinions), labels)
        for each in held_out
    ]
    return by_language(verdicts([each.document for each in held_out], labelled))


def _languages(documents: Sequence[Document]) -> tuple[Language, ...]:
    sizes = Counter(document.language for document in documents for _ in document.clauses)
    if (most := max(sizes.values())) < MIN_CLAUSES:
        raise UnreadableInputError(f"Training needs at least {MIN_CLAUSES} clauses in one language, and has {most}.")
    return tuple(language for language in LANGUAGES if sizes[language] >= MIN_CLAUSES)


def folds_of(groups: Sequence[str]) -> dict[str, int]:
    if len(groups) < FOLDS:
        raise UnreadableInputError(f"Training needs clauses from at least {FOLDS} documents, and has {len(groups)}.")
    return dict(zip(groups, (np.random.default_rng(0).permutation(len(groups)) % FOLDS).tolist(), strict=True))


def _examples(
    documents: Sequence[Document], labels: Sequence[str], lessons: Path | None
) -> tuple[tuple[Vocabulary, ...], Examples]:
    clauses = [clause for document in documents for clause in document.clauses]
    follows = np.array([place > 0 for document in documents for place in range(len(document.clauses))])
    terms = Terms(clauses, documents[0].language)  # they are cut, so the language plays no part
    bags, layout = lay_out(terms)
    layout = replace(layout, follows=follows)
    # An n-gram counts once per company, so that a name in all of one company's documents stays rare.
    numbers = {group: number for number, group in enumerate(dict.fromkeys(each.group for each in documents))}
    groups = np.array([numbers[document.group] for document in documents for _ in document.clauses])
    needed = MIN_DOCUMENTS + (len(clauses) >= MANY_CLAUSES)
    vocabularies = tuple(Vocabulary.fit(bag, np.concatenate([groups[layout.owners], groups]), needed) for bag in bags)
    if not all(map(len, vocabularies)):
        raise UnreadableInputError("No word occurs in three documents, so there is nothing to learn from.")
    targets = indicator([topics for document in documents for topics in document.topics], labels)
    taught = np.full((len(layout.shares), len(labels)), np.nan, dtype=np.float32)
    if lessons:
        one_by_one = layout.counts == np.diff(terms.firsts)  # an endless clause's sentences are joined
        by_sentence = load_lessons(lessons, terms.texts[: len(terms.sentences)], labels)
        taught[one_by_one[layout.owners]] = by_sentence[one_by_one[terms.owners]]
    return vocabularies, Examples(to_scipy(tfidf(bags, vocabularies)), layout, targets.astype(np.float32), taught)


def _held_out(
    documents: Sequence[Document], examples: Examples, folds: Mapping[str, int], rounds: Sequence[Sequence[int]]
) -> list[HeldOut]:
    """Each round fits a first stage without its folds. A document in no fold is always learned from."""
    sizes = [len(document.clauses) for document in documents]
    by_clause = np.repeat([folds.get(document.group, -1) for document in documents], sizes)
    opinions = np.zeros((*examples.targets.shape, len(OPINIONS)), dtype=np.float32)
    for hidden in (np.isin(by_clause, together) for together in rounds):
        unseen = examples[np.flatnonzero(hidden)]
        ensemble = fit_ensemble(examples[np.flatnonzero(~hidden)], members=1)
        opinions[hidden] = ensemble(from_scipy(unseen.features), unseen.layout)
    return [
        HeldOut(document, opinions[end - size : end], examples.targets[end - size : end], folds[document.group])
        for document, size, end in zip(documents, sizes, accumulate(sizes), strict=True)
        if document.group in folds and document.source not in DERIVED
    ]
