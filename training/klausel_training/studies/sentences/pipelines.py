"""The paper's pipelines: preprocessing steps, a kind of features and one of six classifiers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from num2words import num2words
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from klausel_training.studies.cache import SEED
from klausel_training.studies.tagging import Word

CLASSIFIERS: dict[str, Callable[[], Any]] = {
    "Extra trees": partial(ExtraTreesClassifier, random_state=SEED),
    "Logistic regression": LogisticRegression,
    "Naive Bayes": MultinomialNB,
    "MLP": partial(MLPClassifier, random_state=SEED),
    "Random forest": partial(RandomForestClassifier, random_state=SEED),
    "SVM": partial(LinearSVC, random_state=SEED),
}
WORD2VEC = {"vector_size": 300, "window": 5, "epochs": 10}

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


@dataclass(frozen=True)
class Setup:
    classifier: str
    pipeline: str  # in the paper's notation: steps of PRE, SWR, POS and Lemma, then CV, TFIDF or word2vec

    def __str__(self) -> str:
        return f"{self.classifier}, {self.pipeline}"

    @property
    def steps(self) -> list[str]:
        return self.pipeline.split(" + ")

    def build(self, words: Mapping[str, Sequence[Word]], vectors: KeyedVectors) -> Pipeline:
        """A model from sentences to types. `words` holds every sentence that it will see, tagged."""
        features = {
            "CV": CountVectorizer(),
            "TFIDF": TfidfVectorizer(),
            "word2vec": FunctionTransformer(lambda texts: np.array([_mean_vector(text, vectors) for text in texts])),
        }[self.steps[-1]]
        prepare = FunctionTransformer(lambda texts: [preprocess(words[text], self.steps) for text in texts])
        return make_pipeline(prepare, features, CLASSIFIERS[self.classifier]())


def preprocess(words: Sequence[Word], steps: Sequence[str]) -> str:
    tokens = []
    for word in words:
        token = (word.lemma if "Lemma" in steps else word.text).lower()
        if "PRE" in steps:
            token = _normalise(token)
        if token and not ("SWR" in steps and word.is_stop):
            tokens.append(f"{token}_{word.pos.lower()}" if "POS" in steps else token)
    return " ".join(tokens)


def _normalise(token: str) -> str:
    spelled = re.sub(r"\d{1,9}", lambda number: num2words(int(number[0]), lang="de"), token)
    return re.sub(r"\W", "", spelled.translate(_UMLAUTS))


def train_word2vec(texts: Sequence[str]) -> KeyedVectors:
    """One worker, because the order in which several finish would change the vectors."""
    return Word2Vec([_letters(text) for text in texts], seed=SEED, workers=1, **WORD2VEC).wv


def _letters(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _mean_vector(text: str, vectors: KeyedVectors) -> np.ndarray:
    known = [word for word in _letters(text) if word in vectors]
    return vectors[known].mean(axis=0) if known else np.zeros(vectors.vector_size)
