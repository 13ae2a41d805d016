"""Documents of like length, padded to one shape, each with its questions in every language."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from klausel.inference.sparse import Floats
from klausel_training.questions.data import AskedTerms, Origin
from klausel_training.questions.vocabulary import Words

_DOCUMENTS_PER_STEP = 8
_USUAL_QUESTIONS_PER_STEP = 50
_GENERAL_PER_DOCUMENT = 10  # in each epoch
_GENERAL_WEIGHT = 0.5
_DROPOUT = 0.15  # of a text's words; a question loses half as many


class _Document(NamedTuple):
    texts: csr_matrix  # the bags of the sentences, and then of the headings
    owners: Floats  # clauses by sentences
    questions: csr_matrix
    answers: list[tuple[int, ...]]
    is_general: NDArray[np.bool_]


class _Draw(NamedTuple):
    """A document as one step sees it. Its bags have a column only for the words that occur."""

    told_words: NDArray[np.int32]
    asked_words: NDArray[np.int32]
    sentences: Floats
    headings: Floats
    owners: Floats
    questions: Floats
    answers: Floats  # each question's weight, at the sentences that answer it
    unanswered: Floats  # or else here


class Batches:
    def __init__(self, words: Words, documents: Sequence[AskedTerms], random: np.random.Generator) -> None:
        self._random = random
        self._documents = [_prepared(document, words) for document in documents if document.examples]
        self.steps = -(-len(self._documents) // _DOCUMENTS_PER_STEP)

    def of(self, epochs: int) -> Iterator[tuple[tuple[NDArray[Any], ...], Floats]]:
        lengths = np.array([document.texts.shape[0] for document in self._documents])
        for _ in range(epochs):
            groups = np.array_split(np.argsort(lengths * self._random.lognormal(0, 0.15, len(lengths))), self.steps)
            for step in self._random.permutation(self.steps):
                yield _batch([self._draw(self._documents[number]) for number in groups[step]])

    def _draw(self, document: _Document) -> _Draw:
        general = self._random.permutation(np.flatnonzero(document.is_general))[:_GENERAL_PER_DOCUMENT]
        chosen, count = np.concatenate([np.flatnonzero(~document.is_general), general]), document.owners.shape[1]
        weights = np.where(document.is_general[chosen], _GENERAL_WEIGHT, 1).astype(np.float32)[:, None]
        is_right = np.zeros((len(chosen), count), dtype=np.bool_)
        for row, number in enumerate(chosen):
            is_right[row, list(document.answers[number])] = True
        told, texts = self._thinned(document.texts, _DROPOUT)
        asked, questions = self._thinned(document.questions[chosen], _DROPOUT / 2)
        answers, unanswered = is_right * weights, ~is_right.any(axis=1, keepdims=True) * weights
        return _Draw(told, asked, texts[:count], texts[count:], document.owners, questions, answers, unanswered)

    def _thinned(self, bags: csr_matrix, dropout: float) -> tuple[NDArray[np.int32], Floats]:
        """The words that occur, and the bags over just those, with some left out."""
        used, columns = np.unique(bags.indices, return_inverse=True)
        values = bags.data * (self._random.random(bags.nnz) > dropout)
        return used, csr_matrix((values, columns, bags.indptr), (bags.shape[0], len(used))).toarray()


def _prepared(document: AskedTerms, words: Words) -> _Document:
    asked = [(text, example) for example in document.examples for text in example.wording.values()]
    terms = document.terms
    return _Document(
        words.bags(terms.texts),
        (terms.owners == np.arange(len(terms.clauses))[:, None]).astype(np.float32),
        words.bags([text for text, _ in asked]).sign(),
        [example.sentences for _, example in asked],
        np.array([example.origin is Origin.GENERAL for _, example in asked]),
    )


def _batch(draws: Sequence[_Draw]) -> tuple[tuple[NDArray[Any], ...], Floats]:
    """The network works out each word's vector once, so the words become places among the batch's `rows`."""
    batch = _Draw(*map(_padded, zip(*draws, strict=True)))
    rows, places = np.unique(np.hstack([batch.told_words, batch.asked_words]), return_inverse=True)
    told, asked = np.hsplit(places.reshape(len(draws), -1), [batch.told_words.shape[1]])
    answers = np.concatenate([batch.answers, batch.unanswered], axis=-1)
    # Keras takes the mean over the padded questions, but a question should count alike in every batch.
    answers *= batch.unanswered.size / _USUAL_QUESTIONS_PER_STEP
    return (rows, told, asked, batch.sentences, batch.headings, batch.owners, batch.questions), answers


def _padded(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    stacked = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), dtype=arrays[0].dtype)
    for place, array in zip(stacked, arrays, strict=True):
        place[tuple(map(slice, array.shape))] = array
    return stacked
