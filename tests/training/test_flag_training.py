import numpy as np
import pytest

from klausel.classify.flags import FlagModel
from klausel.classify.flags.classifier import TAGS
from klausel.classify.flags.terms import Terms
from klausel.lang import LANGUAGES
from klausel_training.flags.thresholds import best_f1, precise_from
from klausel_training.flags.train import train
from klausel_training.flags.unfair_tos import FOLDS, tagged_sentences

LINES = {
    "The zebra may repaint these rules whenever it likes.": "ch2",
    "The walrus answers for injuries.": "ltd1",
    "": "",
    "Parcels travel by bicycle.": "countrym",
    "The otter owes nothing and may lock you out.": "ltd3 ter2",
}
HELD_OUT = "Dropbox"  # a company of the test split


@pytest.fixture
def corpora(tmp_path):
    root = tmp_path / "unfair-tos" / "corpus"
    files = {}
    for fold in FOLDS:
        names = [f"shop{fold}{letter}.txt" for letter in "abc"] + ([f"{HELD_OUT}.txt"] if fold == 0 else [])
        files[root / "lists" / f"LIST_TEST_{fold}.txt"] = names
        for language in LANGUAGES:
            for name in names:
                lines = {"Parcels travel by bicycle.": "j3"} if HELD_OUT in name else LINES
                repeats = 100 if HELD_OUT in name else 1
                files[root / "sentences" / language / "original" / name] = list(lines) * repeats
                files[root / "tags" / language / "original" / name] = list(lines.values()) * repeats
    for path, lines in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8")
    return tmp_path


def test_only_degrees_two_and_three_are_unfair(corpora):
    corpus = tagged_sentences(corpora, "en")
    tags = [[TAGS[column] for column in np.flatnonzero(row)] for row in corpus.tags[:4]]
    assert tags == [["ch"], [], [], ["ltd", "ter"]]


def test_a_trained_model_loads_and_has_not_seen_the_test_companies(corpora, tmp_path):
    train(corpora, tmp_path / "models")
    classifier = FlagModel.load(tmp_path / "models").classifiers["en"]
    scores = classifier.scores(Terms.of_sentences(filter(None, LINES), "en"))
    assert [TAGS[scores[0].argmax()], TAGS[scores[3].argmax()] in {"ltd", "ter"}] == ["ch", True]
    assert scores[[1, 2]].max() < scores[[0, 3]].max(axis=1).min()
    assert classifier.sure_from[TAGS.index("j")] == np.inf


def test_thresholds():
    scores = -np.arange(40.0)
    truth = np.arange(40) < 18
    assert best_f1(scores, truth) == (1.0, -17.0)
    assert precise_from(scores, truth, 0.9) == -19.0
    assert precise_from(scores, np.arange(40) < 5, 0.9) == np.inf
