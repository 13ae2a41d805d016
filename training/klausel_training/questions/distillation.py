"""Word vectors whose sum over a text points where the better teacher puts that text, in whichever language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix, diags, vstack
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import Ridge

from klausel.inference.sparse import Floats
from klausel.lang import LANGUAGES, Wording
from klausel.lang.folding import folded
from klausel.questions.lexicon import unit
from klausel_training.questions import teachers
from klausel_training.questions.data import AskedTerms, glossary
from klausel_training.questions.teachers import MULTILINGUAL_TEACHER, PIVOT_LANGUAGE, PIVOT_TEACHER
from klausel_training.questions.vocabulary import Words

DIMENSIONS = 192
_GLOSSARY_SHARE = 0.6  # in the target of a sentence that the better teacher cannot read
_QUESTION_WEIGHT = 2.5
_ENDINGS = (0, 1, 2)  # the letters by which a word may differ from the glossary's form of it
_SHORTEST_STEM = 5
_ITERATIONS = 12


@dataclass(frozen=True)
class Distillation:
    """All that needs no labels, and so serves every fold."""

    words: Words
    bags: csr_matrix  # of sentences and headings
    targets: Floats
    prior: Floats  # a first vector for each word
    questions: dict[str, Floats]  # the targets of those in the pivot language

    @classmethod
    def of(cls, documents: Sequence[AskedTerms], words: Words) -> Self:
        texts = [(one.terms.language, text) for one in documents for text in one.terms.texts if text]
        texts = list(dict.fromkeys(texts))
        wordings = (example.wording for document in documents for example in document.examples)
        questions = sorted({wording[PIVOT_LANGUAGE] for wording in wordings if PIVOT_LANGUAGE in wording})
        taught = _taught([*texts, *zip(words.languages, words.spellings, strict=True)])
        of_texts, of_words = taught[: len(texts)], unit(taught[len(texts) :] - taught[len(texts) :].mean(axis=0))
        centre = of_texts.mean(axis=0) / 2  # what all terms share tells none apart
        of_texts, of_questions = unit(of_texts - centre), unit(teachers.encode(PIVOT_TEACHER, questions) - centre)
        project = TruncatedSVD(DIMENSIONS, random_state=0).fit(np.vstack([of_texts, of_words])).transform
        targets, bags = project(of_texts), words.bags([text for _, text in texts])

        rarity = np.sqrt(0.01 / (0.01 + bags.getnnz(axis=0) / len(texts)), dtype=np.float32)
        is_pivot = np.array([language == PIVOT_LANGUAGE for language, _ in texts])
        prior = _fitted(bags[is_pivot], targets[is_pivot], project(of_words) * rarity[:, None], stiffness=0.5)
        prior = _glossed(prior, words)
        literal = unit(bags[~is_pivot] @ prior)
        targets[~is_pivot] = unit((1 - _GLOSSARY_SHARE) * targets[~is_pivot] + _GLOSSARY_SHARE * literal)
        return cls(words, bags, targets, prior, dict(zip(questions, project(of_questions), strict=True)))

    def vectors(self, wordings: Iterable[Wording]) -> Floats:
        """A question and its translation get the same target, which ties the languages' everyday words together."""
        pairs = {text: one[PIVOT_LANGUAGE] for one in wordings if PIVOT_LANGUAGE in one for text in one.values()}
        bags = vstack([self.bags, self.words.bags(list(pairs))], format="csr")
        targets = np.vstack([self.targets, *(self.questions[pivot] for pivot in pairs.values())])
        weights = np.repeat(np.array([1, _QUESTION_WEIGHT], np.float32), [len(self.targets), len(pairs)])
        return _fitted(bags, targets, self.prior, stiffness=1.0, weights=weights)


def _taught(texts: Sequence[tuple[str, str]]) -> Floats:
    """Other languages go through the multilingual teacher, and are mapped into the space of the better one."""
    is_pivot = np.array([language == PIVOT_LANGUAGE for language, _ in texts])
    vectors = teachers.encode(MULTILINGUAL_TEACHER, [text for _, text in texts])
    better = teachers.encode(PIVOT_TEACHER, [text for language, text in texts if language == PIVOT_LANGUAGE])
    vectors = unit(Ridge(fit_intercept=False).fit(vectors[is_pivot], better).predict(vectors))
    vectors[is_pivot] = better
    return vectors


def _glossed(vectors: Floats, words: Words) -> Floats:
    """The multilingual teacher knows little of legal compounds, so a glossary's word takes its meaning's vector."""
    vectors = vectors.copy()
    for language in LANGUAGES:
        meanings = {folded(word): meaning for word, meaning in glossary(language).items()}
        stems = {stem: meaning for word, meaning in reversed(meanings.items()) for stem in _stems(word)} | meanings
        found = {
            row: stems[known[0]]
            for row, word in enumerate(words.folded)
            if words.languages[row] == language and (known := [s for s in (word, *_stems(word)) if s in stems])
        }
        sums = words.bags(list(found.values())) @ vectors
        vectors[list(found)] = sums / np.maximum(1, np.linalg.norm(sums, axis=1, keepdims=True)) ** 0.7
    return vectors


def _stems(word: str) -> list[str]:
    return [word[: len(word) - ending] for ending in _ENDINGS if len(word) - ending >= _SHORTEST_STEM]


def _fitted(
    bags: csr_matrix, targets: Floats, prior: Floats, stiffness: float, weights: Floats | None = None
) -> Floats:
    """Ridge regression towards `prior`, for all dimensions at once; scikit-learn would solve them one by one."""
    weights = np.ones(len(targets), dtype=np.float32) if weights is None else weights
    bags = diags(weights / (np.linalg.norm(bags @ prior, axis=1) + 0.1)) @ bags
    transposed, diagonal = bags.T.tocsr(), np.asarray(bags.power(2).sum(axis=0)).T + stiffness

    def normal(flat: Floats) -> Floats:
        return (transposed @ (bags @ flat.reshape(prior.shape))).ravel() + stiffness * flat

    def preconditioned(flat: Floats) -> Floats:
        return (flat.reshape(prior.shape) / diagonal).ravel()

    system, helper = (LinearOperator((prior.size,) * 2, one, dtype=np.float32) for one in (normal, preconditioned))
    residuals = transposed @ (weights[:, None] * targets - bags @ prior)
    change, _ = cg(system, residuals.ravel(), maxiter=_ITERATIONS, M=helper)
    return prior + change.reshape(prior.shape)
