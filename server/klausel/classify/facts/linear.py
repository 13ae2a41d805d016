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
            arrays[f"{name}.gaps{view}"] = _gaps(vocabulary.hashes)
            arrays[f"{name}.idf{view}"] = vocabulary.idf.astype(np.float16)
            arrays[f"{name}.weights{view}"] = weights
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "LinearModel":
        views = list(takewhile(lambda view: f"{name}.gaps{view}" in arrays, count()))
        hashes = [_hashes(arrays[f"{name}.gaps{view}"]) for view in views]
        return cls(
            [Vocabulary(hashes[view], arrays[f"{name}.idf{view}"].astype(np.float32)) for view in views],
            [arrays[f"{name}.weights{view}"] for view in views],
            arrays[f"{name}.step"],
            arrays[f"{name}.bias"],
        )


def _gaps(hashes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Hashes do not compress. The gaps between sorted ones do, with their like bytes side by side."""
    gaps = np.diff(hashes, prepend=0).astype("<u4")
    return np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 4).T)


def _hashes(gaps: NDArray[np.uint8]) -> NDArray[np.uint32]:
    return np.ascontiguousarray(gaps.T).view("<u4").cumsum(dtype=np.uint32)
