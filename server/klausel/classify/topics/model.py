"""The trained topic model: its file, and its scores for the clauses of a document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from klausel.classify.topics.choice import with_topics
from klausel.classify.topics.ensemble import OPINIONS, Ensemble, Table
from klausel.classify.topics.features import BAGS, lay_out, ngrams, tfidf
from klausel.classify.topics.network import Floats, Network
from klausel.classify.topics.second_stage import SecondStage
from klausel.inference.ngrams import Vocabulary
from klausel.inference.weights import SHIPPED, Arrays, ModelError, load_arrays, save_arrays
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause
from klausel.segment.terms import Terms

FILE = "topics.npz"

_WINDOW = 50_000  # characters scored at once; this bounds memory on the longest input
_COST_OF_A_SENTENCE = 20  # in characters

Part = TypeVar("Part", Vocabulary, Table, Network, SecondStage)


@dataclass(frozen=True, slots=True)
class TopicModel:
    labels: tuple[str, ...]
    languages: tuple[Language, ...]  # those it has learned from
    vocabularies: tuple[Vocabulary, ...]
    ensemble: Ensemble
    review: SecondStage
    fallback: "TopicModel | None" = None  # for the other language

    def label(self, terms: Terms | Sequence[Clause], language: Language = "") -> tuple[Clause, ...]:
        """The clauses with their topics, group and doubt."""
        terms = terms if isinstance(terms, Terms) else Terms(terms, language)
        if self.fallback and terms.language not in self.languages:
            return self.fallback.label(terms)
        return with_topics(terms.clauses, self.scores(terms), self.labels) if terms.clauses else ()

    def scores(self, terms: Terms) -> Floats:
        """The probability of each of `labels` for each clause."""
        clauses = terms.clauses
        opinions = np.empty((len(clauses), len(self.labels), len(OPINIONS)), dtype=np.float32)
        for start, end in _windows(clauses):
            first = max(0, start - 1)
            with_neighbours = clauses[first : end + 1]
            texts, layout = lay_out(with_neighbours, follows=np.arange(len(with_neighbours)) > 0)
            opinions[start:end] = self.ensemble(tfidf(ngrams(texts), self.vocabularies), layout)[
                start - first : end - first
            ]
        return self.review(clauses, opinions)

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        arrays = load_arrays(folder / FILE)
        try:
            languages = tuple(arrays["languages"].tolist())
            members = tuple(
                (_part(arrays, f"table{number}", Table), _part(arrays, f"network{number}", Network))
                for number in range(arrays["members"])
            )
            return cls(
                tuple(arrays["labels"].tolist()),
                languages,
                tuple(_part(arrays, kind, Vocabulary) for kind in BAGS),
                Ensemble(members, _part(arrays, "linear", Table), arrays["linear_bias"]),
                _part(arrays, "review", SecondStage),
                None if languages == LANGUAGES or folder == SHIPPED else cls.load(SHIPPED),
            )
        except KeyError as error:
            raise ModelError(f"{folder / FILE} is not a topic model.") from error

    def save(self, folder: Path) -> None:
        parts: dict[str, Any] = {"linear": self.ensemble.linear, "review": self.review}
        parts |= zip(BAGS, self.vocabularies, strict=True)
        for number, (table, network) in enumerate(self.ensemble.members):
            parts |= {f"table{number}": table, f"network{number}": network}
        save_arrays(
            folder / FILE,
            {
                "labels": np.array(self.labels),
                "languages": np.array(self.languages),
                "members": np.array(len(self.ensemble.members)),
                "linear_bias": self.ensemble.linear_bias,
                **{f"{name}.{field}": getattr(part, field) for name, part in parts.items() for field in part.__slots__},
            },
        )


def _part(arrays: Arrays, name: str, kind: type[Part]) -> Part:
    return kind(*(arrays[f"{name}.{field}"] for field in kind.__slots__))


def _windows(clauses: Sequence[Clause]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for end, clause in enumerate(clauses, 1):
        size += len(clause.heading) + len(clause.text) + _COST_OF_A_SENTENCE * (len(clause.sentences) + 1)
        if size >= _WINDOW or end == len(clauses):
            yield start, end
            start, size = end, 0
