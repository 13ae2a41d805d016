import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from klausel.inference.ngrams import Vocabulary
from klausel.inference.tokens import Tokens
from klausel_training.matrices import to_scipy

TEXTS = ["die Ware bleibt die Ware", "Die Ware kommt bald", "bald kommt die Ware", "", "Ware bleibt bald", "Meier"]


def test_tfidf_agrees_with_scikit_learn():
    tokens = Tokens(TEXTS)
    grams = tokens.words(1) + tokens.words(2)
    ours = to_scipy(Vocabulary.fit(grams, np.arange(len(TEXTS))).tfidf(grams)).toarray()
    theirs = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True).fit_transform(TEXTS).toarray()
    np.testing.assert_allclose(np.sort(ours), np.sort(theirs), atol=1e-6)


def test_a_term_of_fewer_than_three_documents_is_never_kept():
    grams = Tokens(["Ware Meier"] * 4 + ["Ware"]).words(1)
    vocabulary = Vocabulary.fit(grams, np.array([0, 0, 1, 1, 2]), min_documents=1)
    assert to_scipy(vocabulary.tfidf(Tokens(["Meier", "Ware"]).words(1))).toarray().tolist() == [[0], [1]]


def test_n_grams_stay_within_their_text_and_word():
    tokens = Tokens(["ab cd", "", "ef"])
    assert tokens.words(2).rows.tolist() == [0]
    assert tokens.characters(4).rows.tolist() == [0, 0, 2]
