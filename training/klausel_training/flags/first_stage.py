"""Fits the first stage: one linear SVM per kind of flag, and a network for all kinds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.flags.first_stage import FirstStage, word_pairs
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import Floats
from klausel_training.flags.examples import WRITTEN, Example
from klausel_training.flags.lessons import lesson_weights
from klausel_training.flags.network import WIDTH, fit_network
from klausel_training.matrices import to_scipy

_SCALES = (0.7, 0.7, 0.25, 0.7)  # the lengths of a sentence's words and characters, its heading's words, and its pairs
_MIN_COMPANIES = (4, 4, 8)  # that use a word, a run of characters or a pair; a written sentence counts as one
_STRENGTH = 0.5
_LINEAR_STEP, _EMBEDDING_STEP = 0.05, 0.1  # coarse, so that most stored weights are 0
_NEAR = -0.9  # the margin from which a sentence is hard enough to teach the network much
_EASY_SHARE = 0.1


class Sentences:
    """The features and labels of all sentences of one language's examples, computed once for all folds."""

    def __init__(self, examples: Sequence[Example]) -> None:
        all_terms = [example.terms for example in examples]
        sizes, counts = [len(terms.texts) for terms in all_terms], [len(terms.sentences) for terms in all_terms]
        companies = np.repeat(np.unique([example.group for example in examples], return_inverse=True)[1], sizes)
        bags = [Grams.stacked([getattr(terms, name) for terms in all_terms]) for name in ("words", "characters")]
        bags.append(Grams.stacked([word_pairs(terms) for terms in all_terms]))
        self._vocabularies = [Vocabulary.fit(b, companies, n) for b, n in zip(bags, _MIN_COMPANIES, strict=True)]
        words, characters, pairs = (to_scipy(v.tfidf(bag)) for v, bag in zip(self._vocabularies, bags, strict=True))

        firsts = np.cumsum([0, *sizes[:-1]])
        own = np.concatenate([first + np.arange(count) for first, count in zip(firsts, counts, strict=True)])
        headings = np.repeat(firsts + counts, counts) + np.concatenate([terms.owners for terms in all_terms])
        parts = words[own], characters[own], words[headings], pairs[own]
        self._features = sparse.hstack([s * part for s, part in zip(_SCALES, parts, strict=True)], "csr", np.float64)
        self._borders = np.cumsum([part.shape[1] for part in parts[:-1]])

        self.folds = np.repeat([example.fold for example in examples], counts)
        self._flagged = np.vstack([example.flagged for example in examples])
        self._weights = np.vstack([lesson_weights(example) for example in examples])
        self._is_written = np.repeat([example.split == WRITTEN for example in examples], counts)

    def fit(self, chosen: NDArray[np.bool_]) -> FirstStage:
        rows = np.flatnonzero(chosen & self._weights.any(axis=1))
        linear, biases = self._svms(rows)
        is_hard = (self._features[rows] @ linear + biases).max(axis=1) > _NEAR
        rows = rows[is_hard | self._is_written[rows] | (np.random.default_rng(0).random(len(rows)) < _EASY_SHARE)]
        without_pairs = self._features[rows][:, : self._borders[-1]]
        embeddings, network = fit_network(without_pairs, self._flagged[rows], self._weights[rows])

        steps = np.repeat(np.array([_LINEAR_STEP, _EMBEDDING_STEP], np.float32), [len(biases), WIDTH])
        shared, of_pairs = np.split(linear, self._borders[-1:])
        parts = *np.split(np.hstack([shared, embeddings]), self._borders[:-1]), of_pairs
        word_table, character_table, heading_table, pair_table = (
            np.rint(scale * part / steps[: part.shape[1]]).clip(-127, 127).astype(np.int8)
            for scale, part in zip(_SCALES, parts, strict=True)
        )
        words, characters, pairs = self._vocabularies
        return FirstStage(
            words, characters, pairs, word_table, character_table, heading_table, pair_table, steps, biases, network
        )

    def _svms(self, rows: NDArray[np.intp]) -> tuple[Floats, Floats]:
        features = self._features[rows]
        svms = [
            LinearSVC(C=_STRENGTH, dual=True, tol=0.1, random_state=0).fit(features, flagged, weights)
            for flagged, weights in zip(self._flagged[rows].T, self._weights[rows].T, strict=True)
        ]
        biases = np.array([svm.intercept_[0] for svm in svms], np.float32)
        return np.column_stack([svm.coef_[0] for svm in svms]), biases
