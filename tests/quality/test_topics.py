import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.topics.evaluate import evaluate

pytestmark = pytest.mark.quality

FLOORS = {
    "de": {"micro_f1": 0.89, "macro_f1": 0.86, "group": 0.96},
    "en": {"micro_f1": 0.815, "macro_f1": 0.75, "group": 0.92},
    "de, new wording": {"micro_f1": 0.85},
    "en, new wording": {"micro_f1": 0.79},
    "model against experts": {"any": 0.86},
}


@pytest.fixture(scope="module")
def figures(data):
    return evaluate(data / "corpora", SHIPPED, "test")


@pytest.mark.parametrize(("row", "measure"), [(row, measure) for row in FLOORS for measure in FLOORS[row]])
def test_floor(figures, row, measure):
    assert figures[row][measure] >= FLOORS[row][measure]


@pytest.mark.parametrize("language", ["de", "en"])
def test_scores_are_calibrated(figures, language):
    assert figures[language]["ece"] < 0.02
