import pytest

from klausel_training.sentences.evaluate import guess_figures, guesses, splitter_figures

pytestmark = pytest.mark.quality


def test_sentence_ends_inside_a_line(data):
    assert splitter_figures(data / "corpora", "test")["f1"] >= 0.96


@pytest.mark.parametrize(
    ("language", "kind", "party", "coverage", "reversals"),
    [("de", 0.855, 0.895, 0.79, 1), ("en", 0.81, 0.875, 0.62, 0)],
)
def test_type_party_and_labels(data, models, language, kind, party, coverage, reversals):
    rows = guess_figures(language, guesses(models.sentences, data / "corpora", language, "test"))
    classes, labels = rows[language], rows[f"{language}, labels"]
    assert classes["type f1"] >= kind
    assert classes["party f1"] >= party
    assert classes["ece"] <= 0.05
    assert labels["precision"] >= 0.91
    assert labels["coverage"] >= coverage
    assert labels["may for may not"] <= reversals
    assert labels["need not for must"] == 0
