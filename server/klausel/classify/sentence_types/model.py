"""Gives each sentence its type and party, and a label for the shopper where that guess is reliable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from klausel.classify.sentence_types.features import feature_matrix, sentence_grams
from klausel.classify.sentence_types.grammar import Parse, grammar_of
from klausel.classify.sentence_types.labels import label_of, withheld
from klausel.inference.activations import softmax
from klausel.inference.ngrams import Vocabulary
from klausel.inference.weights import Arrays, ModelError, load_arrays
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause, Sentence
from klausel.segment.terms import Terms

FILE = "sentences.npz"
VERSION = 2
_BATCH = 400  # sentences at a time, which bounds the memory that a huge page takes

_NEGATIVE_TYPES = ("prohibition", "objection", "indemnity")


@dataclass(frozen=True, slots=True)
class Classifier:
    """One language's linear model. A class is a type with a party, such as ("duty", "seller")."""

    classes: Sequence[tuple[str, str]]
    vocabulary: Vocabulary
    weights: NDArray[np.int8]
    step: float  # of the weights; with it, their softmax is calibrated
    biases: NDArray[np.float32]
    thresholds: NDArray[np.float32]  # per class, the score from which its label is shown

    def to_arrays(self, language: Language) -> Arrays:
        arrays: dict[str, NDArray[Any]] = {
            "classes": np.array(self.classes),
            "hashes": self.vocabulary.hashes,
            "idf": self.vocabulary.idf,
            "weights": self.weights,
            "step": np.array(self.step),
            "biases": self.biases,
            "thresholds": self.thresholds,
        }
        return {f"{language}_{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, language: Language) -> "Classifier":
        def own(name: str) -> NDArray[Any]:
            return arrays[f"{language}_{name}"]

        return cls(
            list(map(tuple, own("classes").tolist())),
            Vocabulary(own("hashes"), own("idf")),
            own("weights"),
            float(own("step")),
            own("biases"),
            own("thresholds"),
        )

    def guess(self, terms: Terms) -> Iterator[Sentence]:
        """Each sentence of the terms, with its type, party, score and label."""
        parse = grammar_of(terms.language).parse(terms)
        best, scores = np.empty(parse.size, dtype=np.intp), np.empty(parse.size)
        for start in range(0, parse.size, _BATCH):
            batch = slice(start, start + _BATCH)
            features = feature_matrix(sentence_grams(terms, parse, batch), self.vocabulary)
            chances = softmax(features @ self.weights * self.step + self.biases)
            best[batch], scores[batch] = chances.argmax(axis=1), chances.max(axis=1)
        is_whole = [len(text) == at.end - at.start for text, at in zip(terms.texts, terms.sentences, strict=False)]
        shown = (scores >= self.thresholds[best]) & ~withheld(parse, self.classes, best) & np.array(is_whole, bool)
        taken = list(_with_lists(terms, parse, [self.classes[number][0] for number in best.tolist()]))
        guesses = best[taken].tolist(), scores[taken].round(3).tolist(), shown[taken].tolist()
        for sentence, number, score, show in zip(terms.sentences, *guesses, strict=True):
            sentence_type, party = self.classes[number]
            label = label_of(sentence_type, party) if show else None
            yield replace(sentence, type=sentence_type, party=party, score=score, label=label)


def _with_lists(terms: Terms, parse: Parse, types: Sequence[str]) -> Iterator[int]:
    """Whose guess each sentence takes. After "You may not:", the item "Copy the site." takes that of its lead-in."""
    asserting, negated = parse.main_clause_has("asserting"), parse.main_clause_has("not", "forbidden", "excluded")
    headings = [terms.clauses[owner].heading for owner in terms.owners.tolist()]
    lead_in = None
    for number, (own, text) in enumerate(zip(types, terms.texts, strict=False)):
        if text.endswith(":"):
            lead_in = number if negated[number] and own in _NEGATIVE_TYPES else None
        elif lead_in is not None and (asserting[number] or headings[number] != headings[lead_in]):
            lead_in = None
        yield number if lead_in is None else lead_in


@dataclass(frozen=True, slots=True)
class SentenceModel:
    classifiers: dict[Language, Classifier]

    @classmethod
    def load(cls, folder: Path) -> "SentenceModel":
        arrays = load_arrays(folder / FILE, VERSION)
        try:
            return cls({language: Classifier.from_arrays(arrays, language) for language in LANGUAGES})
        except KeyError as error:
            raise ModelError(f"{folder / FILE} is not a Klausel sentence model.") from error

    def label(self, terms: Terms) -> tuple[Clause, ...]:
        """The clauses with their sentences' types, parties and labels."""
        guesses = self.classifiers[terms.language].guess(terms)
        return tuple(
            replace(clause, sentences=tuple(islice(guesses, len(clause.sentences)))) for clause in terms.clauses
        )
