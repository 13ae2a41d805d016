"""The page reader's weights: a linear model of each line's wording, and two small networks over it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Vocabulary
from klausel.inference.weights import load_arrays, save_arrays
from klausel.segment.line_scores import LineModel

FILE = "reader.npz"


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units; gives logits."""

    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias


@dataclass(frozen=True, slots=True)
class ReaderModel:
    wording: LineModel
    region: Network
    role: Network

    @classmethod
    def load(cls, folder: Path) -> "ReaderModel":
        arrays = load_arrays(folder / FILE)
        vocabulary = Vocabulary(arrays["hashes"], arrays["idf"].astype(np.float32))
        wording = LineModel(vocabulary, arrays["weights"].astype(np.float32), arrays["bias"], arrays["common_words"])
        region, role = (
            Network(*(arrays[f"{name}.{part}"] for part in Network.__slots__)) for name in ("region", "role")
        )
        return cls(wording, region, role)

    def save(self, folder: Path) -> None:
        networks = {"region": self.region, "role": self.role}
        save_arrays(
            folder / FILE,
            {
                "hashes": self.wording.vocabulary.hashes,
                "idf": self.wording.vocabulary.idf.astype(np.float16),
                "weights": self.wording.weights.astype(np.float16),
                "bias": self.wording.bias,
                "common_words": self.wording.common_words,
                **{f"{name}.{part}": getattr(networks[name], part) for name in networks for part in Network.__slots__},
            },
        )
