"""Gives each sentence its type and party, and a label for the shopper where that guess is reliable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from klausel.classify.sentence_types.features import feature_matrix, sentence_grams
from klausel.classify.sentence_types.grammar import GRAMMARS, Keys, Parse
from klausel.classify.sentence_types.labels import label_of, withheld
from klausel.inference.activations import softmax
from klausel.inference.ngrams import Vocabulary
from klausel.inference.weights import Arrays, ModelError, load_arrays
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause
from klausel.segment.terms import Terms

FILE = "sentences.npz"
_BATCH = 400  # sentences at a time, which bounds the memory that a huge page takes

_WEIGHT_STEPS = 127  # weights are stored as bytes
_NEGATIVE_TYPES = ("prohibition", "objection", "indemnity")


class _Guess(NamedTuple):
    type: str
    party: str
    score: float
    label: str | None


@dataclass(frozen=True, slots=True)
class Classifier:
    """One language's linear model. A class is a type with a party, such as ("duty", "seller")."""

    classes: Sequence[tuple[str, str]]
    common_words: Keys
    vocabulary: Vocabulary
    weights: NDArray[np.float32]  # scaled so that their softmax is calibrated
    biases: NDArray[np.float32]
    thresholds: NDArray[np.float32]  # per class, the score from which its label is shown

    def to_arrays(self, language: Language) -> Arrays:
        step = np.abs(self.weights).max() / _WEIGHT_STEPS
        arrays: dict[str, NDArray[Any]] = {
            "classes": np.array(self.classes),
            "common_words": self.common_words,
            "hashes": self.vocabulary.hashes,
            "idf": self.vocabulary.idf,
            "weights": np.rint(self.weights / step).astype(np.int8),
            "step": np.array(step),
            "biases": self.biases,
            "thresholds": self.thresholds,
        }
        return {f"{language}_{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, language: Language) -> "Classifier":
        def own(name: str) -> NDArray[Any]:
            return arrays[f"{language}_{name}"]

        return cls(
            [(kind, party) for kind, party in own("classes").tolist()],
            own("common_words"),
            Vocabulary(own("hashes"), own("idf")),
            np.ascontiguousarray(own("weights") * own("step"), dtype=np.float32),
            own("biases"),
            own("thresholds"),
        )

    def guess(self, texts: Sequence[str], headings: Sequence[str], language: Language) -> Iterator[_Guess]:
        """For each of a page's consecutive sentences."""
        for start in range(0, len(texts), _BATCH):
            batch = slice(start, start + _BATCH)
            parse = GRAMMARS[language].parse(texts[batch], self.common_words)
            features = feature_matrix(sentence_grams(parse, headings[batch]), self.vocabulary)
            chances = softmax(features @ self.weights + self.biases)
            best, scores = chances.argmax(axis=1), chances.max(axis=1)
            shown = (scores >= self.thresholds[best]) & ~withheld(parse, self.classes)[np.arange(parse.size), best]
            guesses = [
                _Guess(kind, party, round(score, 3), label_of(kind, party) if show else None)
                for (kind, party), score, show in zip(
                    [self.classes[each] for each in best], scores.tolist(), shown, strict=True
                )
            ]
            yield from _with_lists(guesses, texts[batch], headings[batch], parse)


def _with_lists(
    guesses: Sequence[_Guess], texts: Sequence[str], headings: Sequence[str], parse: Parse
) -> Iterator[_Guess]:
    """After "You may not:", the item "Copy the site." is no request. It takes the guess of its lead-in."""
    asserting, negated = parse.main_clause_has("asserting"), parse.main_clause_has("not", "forbidden", "excluded")
    lead_in = None
    for number, (guess, text) in enumerate(zip(guesses, texts, strict=True)):
        if lead_in and not asserting[number] and headings[number] == headings[number - 1] and not text.endswith(":"):
            yield lead_in
        else:
            lead_in = guess if text.endswith(":") and negated[number] and guess.type in _NEGATIVE_TYPES else None
            yield guess


@dataclass(frozen=True, slots=True)
class SentenceModel:
    classifiers: dict[Language, Classifier]

    @classmethod
    def load(cls, folder: Path) -> "SentenceModel":
        arrays = load_arrays(folder / FILE)
        try:
            return cls({language: Classifier.from_arrays(arrays, language) for language in LANGUAGES})
        except KeyError as error:
            raise ModelError(f"{folder / FILE} is not a Klausel sentence model.") from error

    def label(self, terms: Terms) -> tuple[Clause, ...]:
        clauses, language = terms.clauses, terms.language
        texts = [clause.text[each.start : each.end] for clause in clauses for each in clause.sentences]
        headings = [clause.heading for clause in clauses for _ in clause.sentences]
        guesses = self.classifiers[language].guess(texts, headings, language)
        return tuple(
            replace(clause, sentences=tuple(replace(each, **next(guesses)._asdict()) for each in clause.sentences))
            for clause in clauses
        )
