import numpy as np
import pytest

from klausel.inference.sparse import SparseRows


def sparse_of(dense):
    rows, columns = dense.nonzero()
    return SparseRows(dense[rows, columns], rows, columns, dense.shape)


@pytest.mark.parametrize("width", [3, 400])
def test_products_agree_with_dense_ones_whatever_the_width(width):
    random = np.random.default_rng(0)
    dense = (random.random((9, 60)) * (random.random((9, 60)) < 0.5)).astype(np.float32)
    dense[[0, 4, 8]] = 0
    weights = random.integers(-100, 100, (60, width)).astype(np.int8)
    halves = SparseRows.side_by_side([sparse_of(dense[:, :25]), sparse_of(dense[:, 25:])])
    np.testing.assert_allclose(halves @ weights, dense @ weights, atol=1e-3)


def test_a_matrix_without_entries_gives_zeros():
    assert (sparse_of(np.zeros((2, 3), np.float32)) @ np.ones((3, 2))).tolist() == [[0, 0], [0, 0]]
