"""Floors for answers on the test documents and the saved pages; the model's card has the figures."""

import pytest

from klausel.inference.weights import SHIPPED
from klausel.lang import LANGUAGES
from klausel_training.questions.evaluate import evaluate

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def figures(data):
    return evaluate(data / "corpora", SHIPPED, "test")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("measure", "floor"), [("first", 0.80), ("three", 0.92), ("sure", 0.78), ("silent", 0.84)])
def test_floor(figures, language, measure, floor):
    assert figures[language][measure] >= floor


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("typing", ["misspelt", "half typed"])
def test_careless_typing_costs_little(figures, language, typing):
    assert figures[f"{language}, {typing}"]["three"] >= figures[language]["three"] - 0.05
