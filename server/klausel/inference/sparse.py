"""The little of a sparse matrix that serving needs. SciPy would double the install, and no browser has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

_NARROW = 2_000  # products per row, below which one pass over all entries beats a call for each row


@dataclass(frozen=True, slots=True)
class SparseRows:
    """Entry `i` has `values[i]` at `rows[i]`, `columns[i]`. The entries are ordered by row."""

    values: Floats
    rows: Indices
    columns: Indices
    shape: tuple[int, int]

    @classmethod
    def side_by_side(cls, parts: Sequence["SparseRows"]) -> "SparseRows":
        *offsets, width = accumulate((part.shape[1] for part in parts), initial=0)
        rows = np.concatenate([part.rows for part in parts])
        order = np.argsort(rows, kind="stable")
        values = np.concatenate([part.values for part in parts])
        columns = np.concatenate([part.columns + offset for part, offset in zip(parts, offsets, strict=True)])
        return cls(values[order], rows[order], columns[order], (parts[0].shape[0], width))

    def split(self, row: int) -> tuple["SparseRows", "SparseRows"]:
        """The rows before this one, and the others."""
        at, (height, width) = np.searchsorted(self.rows, row), self.shape
        before = SparseRows(self.values[:at], self.rows[:at], self.columns[:at], (row, width))
        return before, SparseRows(self.values[at:], self.rows[at:] - row, self.columns[at:], (height - row, width))

    def scaled(self, factors: float | NDArray[Any]) -> "SparseRows":
        """By one factor, or by one per entry."""
        return SparseRows((self.values * factors).astype(np.float32), self.rows, self.columns, self.shape)

    def __matmul__(self, weights: NDArray[Any]) -> Floats:
        """Only the rows of `weights` that are used get converted, so they may be stored as bytes."""
        product = np.zeros((self.shape[0], weights.shape[1]), dtype=np.float32)
        bounds = np.searchsorted(self.rows, np.arange(self.shape[0] + 1))
        if len(self.values) * weights.shape[1] < _NARROW * self.shape[0]:
            filled = np.flatnonzero(np.diff(bounds))
            terms = weights.take(self.columns, axis=0) * self.values[:, None]
            product[filled] = np.add.reduceat(terms, bounds[filled])
        else:
            for row, (start, end) in enumerate(pairwise(bounds.tolist())):
                product[row] = self.values[start:end].dot(weights.take(self.columns[start:end], axis=0))
        return product
