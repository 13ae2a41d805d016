"""The trained topic model: its file, and its scores for the clauses of a document."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from klausel.classify.topics import format_1
from klausel.classify.topics.choice import with_topics
from klausel.classify.topics.ensemble import Ensemble, Table
from klausel.classify.topics.features import BAGS, lay_out, tfidf
from klausel.classify.topics.network import Network
from klausel.classify.topics.second_stage import SecondStage
from klausel.inference.ngrams import Vocabulary
from klausel.inference.sparse import Floats
from klausel.inference.weights import SHIPPED, Arrays, ModelError, load_arrays, save_arrays
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause
from klausel.segment.terms import Terms

FILE = "topics.npz"
VERSION = 2

Part = TypeVar("Part", Vocabulary, Table, Network, SecondStage)


@dataclass(frozen=True, slots=True)
class TopicModel:
    labels: tuple[str, ...]
    languages: tuple[Language, ...]  # those it has learned from
    vocabularies: tuple[Vocabulary, ...]
    ensemble: Ensemble
    second_stage: SecondStage
    version: int = VERSION
    fallback: "TopicModel | None" = None  # for the other languages

    def label(self, terms: Terms) -> tuple[Clause, ...]:
        """The clauses with their topics, group and doubt."""
        if self.fallback and terms.language not in self.languages:
            return self.fallback.label(terms)
        return with_topics(terms.clauses, self.scores(terms), self.labels) if terms.clauses else ()

    def scores(self, terms: Terms) -> Floats:
        """The probability of each of `labels` for each clause."""
        bags, layout = format_1.lay_out(terms) if self.version == 1 else lay_out(terms)
        return self.second_stage(terms.clauses, self.ensemble(tfidf(bags, self.vocabularies), layout))

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        arrays = load_arrays(folder / FILE, VERSION, oldest=1)
        if (version := int(arrays["format_version"])) == 1:
            arrays = format_1.renamed(arrays)
        try:
            languages = tuple(arrays["languages"].tolist())
            members = tuple(
                (_part(arrays, f"table{number}", Table), _part(arrays, f"network{number}", Network))
                for number in range(arrays["members"])
            )
            return cls(
                tuple(arrays["labels"].tolist()),
                languages,
                tuple(_part(arrays, bag, Vocabulary) for bag in BAGS),
                Ensemble(members, _part(arrays, "linear", Table), arrays["linear_bias"]),
                _part(arrays, "second_stage", SecondStage),
                version,
                None if languages == LANGUAGES or folder == SHIPPED else cls.load(SHIPPED),
            )
        except KeyError as error:
            raise ModelError(f"{folder / FILE} is not a topic model.") from error

    def save(self, folder: Path) -> None:
        parts: dict[str, Any] = {"linear": self.ensemble.linear, "second_stage": self.second_stage}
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
            self.version,
        )


def _part(arrays: Arrays, name: str, part: type[Part]) -> Part:
    return part(*(arrays[f"{name}.{field}"] for field in part.__slots__))
