import pytest

from klausel.classify.flags.terms import Terms
from klausel_training.flags.evaluate import ordinary_shops, void_clauses
from klausel_training.flags.unfair_tos import in_split, tagged_sentences
from klausel_training.metrics import micro_f1, precision

pytestmark = pytest.mark.quality


@pytest.mark.parametrize(("language", "floor"), [("de", 0.73), ("en", 0.80)])
def test_the_shipped_classifier_on_companies_it_has_not_seen(data, models, language, floor):
    corpus = tagged_sentences(data / "corpora", language)
    corpus = corpus.where(in_split(corpus, "test"))
    classifier = models.flags.classifiers[language]
    scores = classifier.scores(Terms.of_sentences(corpus.texts, language))
    assert micro_f1(corpus.unfair, scores.max(axis=1) >= 0) >= floor
    assert precision(corpus.tags, scores >= classifier.sure_from) >= 0.80


def test_potentially_void_clauses(data, models):
    rows = dict(void_clauses(data / "corpora", models.flags, "test"))
    assert rows["AGB-DE test, the shopper's flags"]["precision"] >= 0.65
    assert rows["AGB-DE test, the shopper's flags"]["F1"] >= 0.29
    assert rows["AGB-DE test, broad detector"]["F1"] >= 0.47


def test_few_clauses_of_ordinary_shops_are_flagged(data, models):
    rows = dict(ordinary_shops(data / "corpora", models.flags, "test"))
    assert 0.008 <= rows["Shops de"]["clauses flagged"] <= 0.017
    assert 0.04 <= rows["Shops en"]["clauses flagged"] <= 0.065
