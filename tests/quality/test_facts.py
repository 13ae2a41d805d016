"""Floors for the key facts on the test documents and the saved pages; the model's card has the figures."""

import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.facts.evaluate import evaluate

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def figures(data):
    return evaluate(data / "corpora", SHIPPED, "test")


@pytest.mark.parametrize(("row", "precision", "recall"), [("de", 0.92, 0.84), ("en", 0.84, 0.75)])
def test_floor(figures, row, precision, recall):
    assert figures[row]["precision"] >= precision
    assert figures[row]["recall"] >= recall
    assert figures[row]["placed"] >= 0.9
    assert figures[row]["plain"] >= 0.95
