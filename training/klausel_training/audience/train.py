"""Fits a linear SVM for sentences and one for headings in each language, and prints their figures out of fold."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.audience import AudienceModel, Judge
from klausel.inference.ngrams import Vocabulary
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause, Sentence
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms
from klausel_training.audience.evaluate import figures, tally
from klausel_training.audience.examples import Example, heading_examples, sentence_examples, written_examples
from klausel_training.findings.marks import MarkedTerms, marked_terms
from klausel_training.matrices import to_scipy
from klausel_training.tables import print_figures

_FOLDS = 5
_WRITTEN_COPIES = 3  # each counts as so many documents, so that its words enter the vocabulary


def train(corpora: Path, out: Path) -> None:
    labelled = [marked for marked in marked_terms(corpora) if marked.document.split != "test"]
    print_figures("audience, out of fold", {language: out_of_fold(labelled, language) for language in LANGUAGES})
    fitted(labelled, LANGUAGES).save(out)


def out_of_fold(labelled: Sequence[MarkedTerms], language: Language) -> dict[str, float]:
    own = [(crc32(each.document.group.encode()) % _FOLDS, each) for each in labelled if each.terms.language == language]
    counts: Counter[str] = Counter()
    for held_out in range(_FOLDS):
        model = fitted([marked for fold, marked in own if fold != held_out], [language])
        for marked in (marked for fold, marked in own if fold == held_out):
            counts.update(tally(marked, model.label(Scopes(marked.terms))))
    return figures(counts)


def fitted(labelled: Sequence[MarkedTerms], languages: Sequence[Language]) -> AudienceModel:
    """Terms that serve only businesses have no labels on their clauses."""
    model = AudienceModel({}, {})
    for language in languages:
        own = [marked for marked in labelled if marked.terms.language == language and not marked.for_businesses]
        sentences = [example for marked in own for example in sentence_examples(marked)]
        headings = [example for marked in own for example in heading_examples(marked)]
        model.for_sentences[language] = _judge(sentences, list(written_examples(language, "text")), language)
        model.for_headings[language] = _judge(headings, list(written_examples(language, "heading")), language)
    return model


def _judge(labelled: list[Example], written: list[Example], language: Language) -> Judge:
    examples = labelled + written * _WRITTEN_COPIES
    clauses = [Clause("", each.text, sentences=(Sentence(0, len(each.text)),)) for each in examples]
    words = Terms(clauses, language).words
    _, documents = np.unique([each.group or str(row) for row, each in enumerate(examples)], return_inverse=True)
    vocabulary = Vocabulary.fit(words, np.tile(documents, 2))
    signals = np.array([each.signals for each in examples])
    features = sparse.hstack([to_scipy(vocabulary.tfidf(words))[: len(examples)], signals], "csr")
    svm = LinearSVC(random_state=0).fit(features, [each.restricts for each in examples])
    return Judge(vocabulary, np.concatenate([svm.coef_[0], svm.intercept_], dtype=np.float32))
