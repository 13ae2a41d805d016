"""A trained network of fully connected layers, as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np

from klausel.inference.sparse import Floats
from klausel.inference.weights import Arrays


@dataclass(frozen=True, slots=True)
class DenseNetwork:
    """Rectified units between the layers; the last one gives logits."""

    layers: Sequence[tuple[Floats, Floats]]  # each one's kernel and bias

    def __call__(self, features: Floats) -> Floats:
        *hidden, (last_kernel, last_bias) = self.layers
        for kernel, bias in hidden:
            features = np.maximum(features @ kernel + bias, 0)
        return features @ last_kernel + last_bias

    def to_arrays(self, name: str) -> Arrays:
        return {
            f"{name}.{part}{number}": array
            for number, layer in enumerate(self.layers)
            for part, array in zip(("kernel", "bias"), layer, strict=True)
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "DenseNetwork":
        """Raises `KeyError` if there is no network of this name."""
        numbers = takewhile(lambda number: number == 0 or f"{name}.kernel{number}" in arrays, count())
        return cls([(arrays[f"{name}.kernel{number}"], arrays[f"{name}.bias{number}"]) for number in numbers])
