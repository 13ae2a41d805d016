import pytest

from klausel.inference.weights import SHIPPED
from klausel_training.flags.evaluate import evaluate

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def figures(data):
    return evaluate(data / "corpora", SHIPPED, "test")


@pytest.mark.parametrize(
    ("language", "precision", "recall", "macro"), [("de", 0.70, 0.56, 0.59), ("en", 0.83, 0.80, 0.75)]
)
def test_flags_on_terms_that_the_model_has_not_seen(figures, language, precision, recall, macro):
    own = figures[language]
    assert (own["precision"] >= precision, own["recall"] >= recall, own["macro"] >= macro) == (True,) * 3, own
    assert own["placed"] >= 0.92
