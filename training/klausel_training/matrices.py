"""The features that serving computes, in the form that scikit-learn and SciPy take."""

import numpy as np
from scipy import sparse

from klausel.inference.sparse import SparseRows


def to_scipy(matrix: SparseRows) -> sparse.csr_array:
    places = matrix.rows.astype(np.int32), matrix.columns.astype(np.int32)  # liblinear takes no wider ones
    return sparse.csr_array((matrix.values, places), shape=matrix.shape)


def from_scipy(matrix: sparse.csr_array) -> SparseRows:
    entries = matrix.tocoo()
    return SparseRows(entries.data, entries.row, entries.col, entries.shape)
