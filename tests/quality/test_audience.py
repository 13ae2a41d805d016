import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.audience.evaluate import evaluate

pytestmark = pytest.mark.quality


def test_it_marks_german_clauses_for_businesses_and_hides_next_to_nothing(data):
    figures = evaluate(data / "corpora", SHIPPED, "test")
    assert min(figures["de"]["precision"], figures["de"]["recall"]) >= 0.6
    assert [own["mistaken"] for own in figures.values()] == [0, 0]
    assert max(own["hidden"] / own["findings"] for own in figures.values()) < 0.01
