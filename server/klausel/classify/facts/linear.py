"""A linear model over several views of the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from klausel.classify.facts.features import View
from klausel.inference.ngrams import Vocabulary
from klausel.inference.sparse import Floats
from klausel.inference.weights import Arrays


@dataclass(frozen=True, slots=True)
class LinearModel:
    vocabularies: Sequence[Vocabulary]
    weights: Sequence[NDArray[np.int8]]  # for each view, a row per n-gram and a column per score
    step: Floats  # what a unit of the weights is worth, by column
    bias: Floats

    def __call__(self, views: Sequence[View]) -> Floats:
        parts = zip(views, self.vocabularies, self.weights, strict=True)
        sums = [(vocabulary.tfidf(view.grams) @ weights)[view.texts].sum(axis=0) for view, vocabulary, weights in parts]
        return np.sum(sums, axis=0) * self.step + self.bias

    def to_arrays(self, name: str) -> Arrays:
        arrays: dict[str, NDArray[np.generic]] = {f"{name}.step": self.step, f"{name}.bias": self.bias}
        for view, (vocabulary, weights) in enumerate(zip(self.vocabularies, self.weights, strict=True)):
            arrays[f"{name}.hashes{view}"] = vocabulary.hashes
            arrays[f"{name}.idf{view}"] = vocabulary.idf.astype(np.float16)
            arrays[f"{name}.weights{view}"] = weights
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "LinearModel":
        views = list(takewhile(lambda view: f"{name}.hashes{view}" in arrays, count()))
        return cls(
            [Vocabulary(arrays[f"{name}.hashes{v}"], arrays[f"{name}.idf{v}"].astype(np.float32)) for v in views],
            [arrays[f"{name}.weights{view}"] for view in views],
            arrays[f"{name}.step"],
            arrays[f"{name}.bias"],
        )
