"""The sentence study's data and cached runs."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import joblib
from gensim.models import KeyedVectors
from sklearn.exceptions import ConvergenceWarning

from klausel_training.corpora import documents
from klausel_training.studies.cache import Cache
from klausel_training.studies.sentences import data
from klausel_training.studies.sentences.data import Sentences
from klausel_training.studies.sentences.pipelines import CLASSIFIERS, WORD2VEC, Setup, train_word2vec
from klausel_training.studies.sentences.protocol import SPLITS, Estimator, Outcome, cross_validate, transfer
from klausel_training.studies.tagging import LOOKUP, Word, tag_cached, tagger_name

OWN_MODEL = "Our own model"
QUICK_SENTENCES = 100


class Set(StrEnum):
    BGB = "BGB"
    BGB_3 = "BGB in 3 types"
    BGB_6 = "BGB in 6 types"
    RENTAL = "rental"
    RENTAL_SMALL = "small rental"
    BOTH = "BGB and rental"
    SHOP_TRAIN = "shop"
    SHOP_TEST = "shop test"


@dataclass(frozen=True)
class Trial:
    """A model with the set that it learns from, and the one it is tested on. None: ten splits of the first."""

    model: Setup | str
    train: Set
    test: Set | None = None

    def __str__(self) -> str:
        return f"{self.model}: {self.train}" + (f" to {self.test}" if self.test else "")


@dataclass(frozen=True)
class Lab:
    sets: dict[Set, Sentences]
    unlabelled: list[str]  # for word2vec
    cache: Cache
    splits: int = SPLITS

    @classmethod
    def load(cls, corpora: Path, cache: Cache, *, quick: bool) -> "Lab":
        statutes, rental = data.statutes(corpora), data.rental_agreements(corpora)
        sets = {
            Set.BGB: statutes,
            Set.BGB_3: data.statutes(corpora, 3),
            Set.BGB_6: data.statutes(corpora, 6),
            Set.RENTAL: rental,
            Set.RENTAL_SMALL: data.rental_agreements(corpora, data.SMALL_RENTAL_SET),
            Set.BOTH: statutes + rental,
            Set.SHOP_TRAIN: data.shop_terms(corpora, "train"),
            Set.SHOP_TEST: data.shop_terms(corpora, "test"),
        }
        if not (sets[Set.SHOP_TRAIN] and sets[Set.SHOP_TEST]):
            raise FileNotFoundError(f"{corpora} has no German shop terms.")
        if quick:
            samples = {
                name: every.take(range(0, len(every), len(every) // QUICK_SENTENCES + 1))
                for name, every in sets.items()
            }
            return cls(samples, list(samples[Set.SHOP_TRAIN].texts), cache, splits=1)
        german = (document for document in documents(corpora) if (document.language, document.split) == ("de", "train"))
        return cls(sets, [clause.text for document in german for clause in document.clauses], cache)

    def can_run(self, model: Setup | str) -> bool:
        """Lookup tables give lemmas, but no parts of speech."""
        return not (isinstance(model, Setup) and "POS" in model.steps and tagger_name("de") == LOOKUP)

    def outcome(self, trial: Trial) -> Outcome:
        train, test = self.sets[trial.train], self.sets[trial.test] if trial.test else None

        def compute() -> Outcome:
            make_model = self.factory(trial.model)
            with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # defaults, as in the paper
                return transfer(make_model, train, test) if test else cross_validate(make_model, train, self.splits)

        return self.cache.get("sentences", (self._identity(trial.model), train, test, self.splits), compute)

    def factory(self, model: Setup | str) -> Callable[[], Estimator]:
        if isinstance(model, Setup):
            return lambda: model.build(self._words, self._vectors)
        from klausel_training.sentences.estimator import own_model

        return own_model

    def _identity(self, model: Setup | str) -> object:
        if isinstance(model, Setup):
            corpus = (WORD2VEC, self.unlabelled) if "word2vec" in model.steps else None
            return model, CLASSIFIERS[model.classifier](), tagger_name("de"), corpus
        return self._own_source

    @cached_property
    def _own_source(self) -> str:
        """Our model has no list of settings: its code and its word lists are what it is."""
        serving, training = Path(str(files("klausel"))), Path(str(files("klausel_training")))
        patterns = "classify/sentence_types/*.py", "lang/de/sentences-grammar.toml", "lang/de/parties.toml"
        paths = [*(path for pattern in patterns for path in serving.glob(pattern)), *training.glob("sentences/*.py")]
        return joblib.hash([path.read_bytes() for path in sorted(paths)])

    @cached_property
    def _words(self) -> dict[str, list[Word]]:
        texts = sorted({text for sentences in self.sets.values() for text in sentences.texts})
        return dict(zip(texts, tag_cached(texts, "de", self.cache), strict=True))

    @cached_property
    def _vectors(self) -> KeyedVectors:
        return self.cache.get("word2vec", (WORD2VEC, self.unlabelled), lambda: train_word2vec(self.unlabelled))
