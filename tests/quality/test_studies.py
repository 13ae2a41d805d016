import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from klausel_training.studies.sentences import data as sentences
from klausel_training.studies.sentences.protocol import transfer

pytestmark = pytest.mark.quality


@pytest.mark.parametrize(("first", "published"), [(sentences.SMALL_RENTAL_SET, 0.728), (None, 0.670)])
def test_our_reading_of_the_data_gives_the_papers_figures(data, first, published):
    """No random split and no tagger come into these two, so they must agree."""
    statutes, rental = sentences.statutes(data / "corpora"), sentences.rental_agreements(data / "corpora", first)
    outcome = transfer(lambda: make_pipeline(CountVectorizer(), LinearSVC(random_state=0)), statutes, rental)
    assert (len(statutes), len(rental)) == (601, first or 312)
    assert outcome.f1 == pytest.approx(published, abs=0.001)
