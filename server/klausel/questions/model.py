"""Scores every sentence and clause of a document for a question, and the chance that it answers at all."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from klausel.inference.activations import sigmoid, softmax
from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel.inference.weights import load_arrays, save_arrays
from klausel.lang import Language
from klausel.questions.index import Index
from klausel.questions.lexicon import Lexicon
from klausel.questions.signals import Query, Signals
from klausel.segment.terms import Terms

FILE, VERSION = "questions.npz", 1
_KEPT_INDEXES = 4
_LARGEST_KEPT = 20_000  # distinct words and sentences; the longest real terms have a quarter of that


class Ranking(NamedTuple):
    sentences: Floats  # logits, to be compared within a clause
    clauses: Floats  # logits
    chance: float  # that the terms answer
    subjects: dict[str, float]  # for each fact and flag, how like the question is to one that asks for it


class Networks(NamedTuple):
    sentences: DenseNetwork
    clauses: DenseNetwork
    answers: DenseNetwork


class Subjects(NamedTuple):
    """Typical questions, each with the id of the fact or flag that it asks for."""

    ids: NDArray[np.str_]
    vectors: Floats

    def likeness(self, query: Query) -> dict[str, float]:
        cosines = self.vectors @ query.vector
        order = np.argsort(cosines)
        return dict(zip(self.ids[order].tolist(), cosines[order].tolist(), strict=True))  # the last of an id stays


@dataclass(frozen=True)
class QuestionModel:
    lexicon: Lexicon
    to_answer: Floats  # turns a question's vector to where its answer is expected
    networks: Networks
    subjects: Subjects
    thresholds: dict[Language, float]  # see `sure_from`
    _indexes: dict[bytes, Index] = field(default_factory=dict, repr=False, compare=False)

    def index(self, terms: Terms) -> Index:
        """The last few are kept under a digest, since each keystroke brings the same report again."""
        texts = "\0".join(terms.texts).encode(errors="replace")
        key = hashlib.blake2b(texts + terms.firsts.tobytes()).digest()
        index = self._indexes.pop(key, None) or Index.of(terms, self.lexicon)
        if len(index.words) + len(index.texts) <= _LARGEST_KEPT:
            self._indexes[key] = index
            for stale in list(self._indexes)[:-_KEPT_INDEXES]:
                self._indexes.pop(stale, None)
        return index

    def rank(self, index: Index, question: str) -> Ranking:
        query = Query.of(question, self.lexicon, self.to_answer)
        signals = Signals.of(query, index)
        clauses = self.networks.clauses(signals.clauses)[:, 0]
        chance = sigmoid(self.networks.answers(verdict_signals(signals, clauses)))
        sentences = self.networks.sentences(signals.sentences)[:, 0]
        return Ranking(sentences, clauses, float(chance[0]), self.subjects.likeness(query))

    def sure_from(self, language: Language) -> float:
        """The chance from which terms in this language count as answering. A new language takes the strictest."""
        return self.thresholds.get(language, max(self.thresholds.values()))

    def save(self, folder: Path) -> None:
        arrays = {
            **self.lexicon.to_arrays(),
            "to_answer": self.to_answer,
            "subjects.ids": self.subjects.ids,
            "subjects.vectors": self.subjects.vectors.astype(np.float16),
            "sure.languages": np.array(list(self.thresholds)),
            "sure.chances": np.array(list(self.thresholds.values())),
        }
        for name, network in self.networks._asdict().items():
            arrays |= network.to_arrays(name)
        save_arrays(folder / FILE, arrays, VERSION)

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = load_arrays(folder / FILE, VERSION)
        return cls(
            Lexicon.from_arrays(arrays),
            arrays["to_answer"],
            Networks(*(DenseNetwork.from_arrays(arrays, name) for name in Networks._fields)),
            Subjects(arrays["subjects.ids"], arrays["subjects.vectors"].astype(np.float32)),
            dict(zip(arrays["sure.languages"].tolist(), arrays["sure.chances"].tolist(), strict=True)),
        )


def verdict_signals(signals: Signals, logits: Floats) -> Floats:
    """How good the likely answers are, and how clearly they stand out."""
    chances = softmax(logits)
    clearness = [chances.max(), -chances @ np.log(chances + 1e-9), logits.max() - logits.mean()]
    return np.concatenate([signals.question, chances @ signals.clauses, clearness], dtype=np.float32)
