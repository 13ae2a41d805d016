"""The page reader's weights: a linear model of each line's words, and two small networks over it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from klausel.inference.dense import DenseNetwork
from klausel.inference.ngrams import Vocabulary
from klausel.inference.weights import Arrays, load_arrays, save_arrays
from klausel.segment.line_scores import LineModel
from klausel.segment.word_table import WordTable

FILE = "reader.npz"
VERSION = 2


@dataclass(frozen=True, slots=True)
class ReaderModel:
    lines: LineModel
    region: DenseNetwork  # whether a line belongs to the terms
    role: DenseNetwork  # which of `ROLES` it has there

    @classmethod
    def load(cls, folder: Path) -> "ReaderModel":
        arrays = load_arrays(folder / FILE, VERSION)
        idf, weights, shares = (arrays[name].astype(np.float32) for name in ("idf", "weights", "language_shares"))
        languages = WordTable(tuple(arrays["languages"].tolist()), arrays["language_words"], shares)
        lines = LineModel(Vocabulary(arrays["hashes"], idf), weights, arrays["bias"], languages)
        return cls(lines, DenseNetwork.from_arrays(arrays, "region"), DenseNetwork.from_arrays(arrays, "role"))

    def save(self, folder: Path) -> None:
        arrays: Arrays = {
            "hashes": self.lines.vocabulary.hashes,
            "idf": self.lines.vocabulary.idf.astype(np.float16),
            "weights": self.lines.weights.astype(np.float16),
            "bias": self.lines.bias,
            "languages": np.array(self.lines.languages.columns),
            "language_words": self.lines.languages.keys,
            "language_shares": self.lines.languages.weights.astype(np.float16),
            **self.region.to_arrays("region"),
            **self.role.to_arrays("role"),
        }
        save_arrays(folder / FILE, arrays, VERSION)
