import numpy as np
import pytest

from klausel.inference.activations import sigmoid
from klausel.inference.dense import DenseNetwork
from klausel_training.networks import fit_dense

POINTS = np.random.default_rng(0).normal(size=(400, 2))
IS_CROSSWISE = POINTS.prod(axis=1) < 0  # no line parts these
FEATURES = np.column_stack([1_000 + 50 * POINTS, np.ones(400)]).astype(np.float32)


@pytest.fixture(scope="module")
def network():
    return fit_dense(FEATURES, IS_CROSSWISE.astype(int), [16], steps=200)


def test_the_exported_network_reads_unscaled_features_and_survives_its_arrays(network):
    loaded = DenseNetwork.from_arrays(network.to_arrays("some"), "some")
    assert np.mean(loaded(FEATURES).argmax(axis=1) == IS_CROSSWISE) > 0.95
    with pytest.raises(KeyError):
        DenseNetwork.from_arrays(network.to_arrays("some"), "other")


def test_a_feature_that_never_varied_does_not_count(network):
    assert np.array_equal(network(FEATURES * np.float32([1, 1, 9])), network(FEATURES))


def test_a_column_of_targets_gives_weighted_chances():
    weights = np.where(IS_CROSSWISE, 3, 1).astype(np.float32)
    blind = fit_dense(FEATURES[:, 2:], IS_CROSSWISE[:, None], [], steps=200, weights=weights, rate=0.1)
    assert sigmoid(blind(FEATURES[:1, 2:])) == pytest.approx(np.average(IS_CROSSWISE, weights=weights), abs=0.02)
