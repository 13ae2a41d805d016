"""Fits one linear SVM per kind of flag."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from klausel.classify.flags.candidates import firing, is_possible
from klausel.classify.flags.definitions import Definition, definitions, learned_kinds
from klausel.classify.flags.first_stage import WEIGHT_STEP, FirstStage
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes
from klausel_training.flags.examples import WRITTEN, Example
from klausel_training.matrices import to_scipy

_SCALES = (0.7, 0.7, 0.25)  # the lengths of a sentence's words, its characters, and its heading's words
_STRENGTH = 0.5
_WRITTEN_WEIGHT = 0.4
_FLAGGED_WEIGHT = 2
_UNKNOWN_WEIGHT = 1e-3
_RULED_OUT_WEIGHT = 0.03
_EXCEPTED_WEIGHT = 0.15
_NEAR = -0.95  # a margin


class Sentences:
    """The features and labels of all sentences of one language's examples, computed once for all folds."""

    def __init__(self, examples: Sequence[Example]) -> None:
        all_terms = [example.terms for example in examples]
        sizes, counts = [len(terms.texts) for terms in all_terms], [len(terms.sentences) for terms in all_terms]
        companies = np.repeat(np.unique([example.group for example in examples], return_inverse=True)[1], sizes)
        bags = [Grams.stacked([getattr(terms, name) for terms in all_terms]) for name in ("words", "characters")]
        self._vocabularies = [Vocabulary.fit(bag, companies) for bag in bags]
        words, characters = (to_scipy(v.tfidf(bag)) for v, bag in zip(self._vocabularies, bags, strict=True))

        firsts = np.cumsum([0, *sizes[:-1]])
        own = np.concatenate([first + np.arange(count) for first, count in zip(firsts, counts, strict=True)])
        headings = np.repeat(firsts + counts, counts) + np.concatenate([terms.owners for terms in all_terms])
        parts = words[own], characters[own], words[headings]
        self._features = sparse.hstack([s * part for s, part in zip(_SCALES, parts, strict=True)], "csr", np.float64)
        self._borders = np.cumsum([part.shape[1] for part in parts[:-1]])

        self.folds = np.repeat([example.fold for example in examples], counts)
        self._flagged = np.vstack([example.flagged for example in examples])
        beside_flag = np.vstack([example.in_flagged_clause for example in examples])
        weights = np.repeat([_WRITTEN_WEIGHT if example.split == WRITTEN else 1 for example in examples], counts)
        self._weights = weights[:, None] * np.select(
            [self._flagged, beside_flag], [_FLAGGED_WEIGHT, _UNKNOWN_WEIGHT], 1
        )
        # A clause for businesses is as harsh as a flagged one, and need not say itself whom it binds.
        self._usable = ~np.array([c.business_only for terms in all_terms for c in terms.clauses for _ in c.sentences])

        self._spare_what_rules_decide(examples)

    def _spare_what_rules_decide(self, examples: Sequence[Example]) -> None:
        """Some sentences go unflagged for their number, or for an exception elsewhere. Their words are not to blame."""
        rough, first = self.fit(self.folds >= 0), 0
        for example in examples:
            scopes = Scopes(example.terms)
            near = (rough.margins(example.terms) > _NEAR) & ~example.in_flagged_clause
            for sentence, column in np.argwhere(near).tolist():
                definition = definitions()[learned_kinds()[column]]
                if not is_possible(definition, scopes, sentence):
                    self._weights[first + sentence, column] *= _RULED_OUT_WEIGHT
                elif _is_excepted_elsewhere(definition, scopes, sentence):
                    self._weights[first + sentence, column] *= _EXCEPTED_WEIGHT
            first += len(example.terms.sentences)

    def fit(self, chosen: NDArray[np.bool_]) -> FirstStage:
        rows = np.flatnonzero(chosen & self._usable)
        features = self._features[rows]
        svms = [
            LinearSVC(C=_STRENGTH, dual=True, tol=0.1, random_state=0).fit(features, flagged, weights)
            for flagged, weights in zip(self._flagged[rows].T, self._weights[rows].T, strict=True)
        ]
        parts = np.split(np.column_stack([svm.coef_[0] for svm in svms]), self._borders)
        words, characters, headings = (
            np.rint(scale * part / WEIGHT_STEP).clip(-127, 127).astype(np.int8)
            for scale, part in zip(_SCALES, parts, strict=True)
        )
        biases = np.array([svm.intercept_[0] for svm in svms], dtype=np.float32)
        return FirstStage(self._vocabularies[0], self._vocabularies[1], words, characters, headings, biases)


def _is_excepted_elsewhere(definition: Definition, scopes: Scopes, sentence: int) -> bool:
    book = rulebook(scopes.terms.language, "flags")
    elsewhere = [name for name in definition.against if not book[name].source.says]
    return bool(firing(elsewhere, scopes, sentence) and firing(definition.expects[:1], scopes, sentence))
