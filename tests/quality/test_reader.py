"""Floors for the page reader on the corpora's test split."""

import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.reader.evaluate import evaluate

pytestmark = pytest.mark.quality

FLOORS = {"detection": 0.97, "coverage": 0.99, "purity": 0.96, "boundaries": 0.94}


def test_the_labelled_clauses_and_findings_are_reached(data):
    rows = evaluate(data / "corpora", SHIPPED, "test")
    assert [(row, name) for row in rows for name, floor in FLOORS.items() if rows[row][name] < floor] == []
    assert sum(row["lost findings"] for row in rows.values()) <= 0.01 * sum(row["findings"] for row in rows.values())
