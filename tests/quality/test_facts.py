"""Floors for the key facts on the test documents and the saved pages together; docs/facts.md has the figures."""

import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.facts.evaluate import evaluate

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def figures(data):
    return evaluate(data / "corpora", SHIPPED, "test")


@pytest.mark.parametrize(
    ("row", "precision", "recall"),
    [
        ("all", 0.93, 0.89),
        ("documents", 0.92, 0.84),
        ("pages", 0.93, 0.92),
        ("withdrawal_days", 0.92, 0.82),
        ("return_costs", 0.89, 0.89),
        ("delivery_days", 0.84, 0.76),
    ],
)
def test_floor(figures, row, precision, recall):
    assert figures[row]["precision"] >= precision
    assert figures[row]["recall"] >= recall
