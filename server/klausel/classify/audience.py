"""Finds the sentences and headings that address only businesses: traders, marketplace sellers, advertisers."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from klausel.inference.ngrams import Vocabulary
from klausel.inference.sparse import Floats
from klausel.inference.weights import ModelError, load_arrays, save_arrays
from klausel.lang import Language
from klausel.report import Clause, Sentence
from klausel.rules.audience import Restrictions, marked_clauses
from klausel.rules.engine import rulebook
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

FILE = "audience.npz"
SIGNALS = ("condition", "others_too")  # rules that the model weighs


@dataclass(frozen=True, slots=True)
class Mentions:
    """The sentences of a text that name businesses. No other can restrict anything to them."""

    terms: Terms
    sentences: list[int]
    signals: Floats  # a row for each

    @classmethod
    def of(cls, scopes: Scopes) -> "Mentions":
        terms, book = scopes.terms, rulebook(scopes.terms.language, "audience")
        named = book["names_businesses"].sentences(scopes)
        sentences = [each for each in named if not book["means_the_seller"].fires(scopes, each)]
        fired = [[book[name].fires(scopes, sentence) for name in SIGNALS] for sentence in sentences]
        return cls(terms, sentences, np.array(fired, dtype=np.float32).reshape(-1, len(SIGNALS)))


@dataclass(frozen=True, slots=True)
class Judge:
    """A linear model of mentions."""

    words: Vocabulary
    weights: Floats  # for the words, then the signals, and last the bias

    def restricting(self, mentions: Mentions) -> list[int]:
        if not mentions.sentences:
            return []
        for_words, for_signals, bias = np.split(self.weights[:, None], [len(self.words), -1])
        by_words = self.words.tfidf(mentions.terms.words) @ for_words
        margins = by_words[mentions.sentences] + mentions.signals @ for_signals + bias
        return [mentions.sentences[row] for row in np.flatnonzero(margins > 0)]


@dataclass(frozen=True, slots=True)
class AudienceModel:
    for_sentences: dict[Language, Judge]
    for_headings: dict[Language, Judge]  # "Affiliates" above a section is not what it is in a sentence

    def label(self, scopes: Scopes) -> tuple[Clause, ...]:
        """The clauses, with `business_only` set on them and on their sentences."""
        language = scopes.terms.language
        sentences = self.for_sentences[language].restricting(Mentions.of(scopes))
        headings = headings_of(scopes.terms)
        restricting = self.for_headings[language].restricting(Mentions.of(Scopes(headings)))
        restrictions = Restrictions(frozenset(sentences), frozenset(headings.texts[each] for each in restricting))
        return marked_clauses(scopes, restrictions)

    @classmethod
    def load(cls, folder: Path) -> "AudienceModel":
        arrays = load_arrays(folder / FILE)
        if tuple(arrays.get("signals", ())) != SIGNALS:
            raise ModelError(f"{folder / FILE} is not a model of today's rules on who is meant.")

        def judge(name: str) -> Judge:
            return Judge(Vocabulary(arrays[f"{name}.hashes"], arrays[f"{name}.idf"]), arrays[f"{name}.weights"])

        languages = arrays["languages"].tolist()
        return cls(*({language: judge(f"{language}.{part}") for language in languages} for part in cls.__slots__))

    def save(self, folder: Path) -> None:
        arrays = {"signals": np.array(SIGNALS), "languages": np.array(list(self.for_sentences))}
        for part in self.__slots__:
            for language, judge in getattr(self, part).items():
                own = {"hashes": judge.words.hashes, "idf": judge.words.idf, "weights": judge.weights}
                arrays |= {f"{language}.{part}.{name}": array for name, array in own.items()}
        save_arrays(folder / FILE, arrays)


def headings_of(terms: Terms) -> Terms:
    """Each heading and part once, as a sentence of its own."""
    headings = dict.fromkeys(each for clause in terms.clauses for each in (clause.part, clause.heading) if each)
    return Terms([Clause("", each, sentences=(Sentence(0, len(each)),)) for each in headings], terms.language)
