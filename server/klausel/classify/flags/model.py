"""Finds the sentences that state a flag: a first stage on words, then a second that weighs each candidate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path

import numpy as np

from klausel.classify.flags.candidates import Candidate, candidates
from klausel.classify.flags.definitions import definitions, learned_kinds
from klausel.classify.flags.first_stage import FirstStage
from klausel.inference.weights import Arrays, ModelError, load_arrays, save_arrays
from klausel.lang import Language
from klausel.report import Clause, Fact
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

FILE = "flags.npz"
FORMAT_VERSION = 3

_LIKELY = 0.47  # under even odds, since the labels that it is calibrated on overlook some flags
_TELLING_WORDS = 4


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    sentence: int
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SecondStage:
    """A logistic regression that all kinds and languages share, so that the rare ones learn from the common ones."""

    weights: dict[str, float]  # by the name of a signal
    bias: float

    def chance(self, candidate: Candidate) -> float:
        logit = self.bias + sum(self.weights.get(name, 0) * value for name, value in candidate.signals.items())
        return 1 / (1 + exp(-logit))


@dataclass(frozen=True, slots=True)
class FlagModel:
    first_stages: dict[Language, FirstStage]
    second_stage: SecondStage

    def find(self, scopes: Scopes, facts: Sequence[Fact] = (), *, explain: bool = False) -> list[Finding]:
        """Each kind once per clause."""
        terms = scopes.terms
        if not terms.sentences:
            return []
        rated = [
            (self.second_stage.chance(candidate), candidate)
            for candidate in candidates(scopes, self.first_stages[terms.language].margins(terms))
        ]
        findings = [
            Finding(each.kind, each.sentence, tuple(self._evidence(terms, each, chance)) if explain else ())
            for chance, each in shown(rated, terms)
        ]
        return _with_implied(findings, facts, terms)

    def _evidence(self, terms: Terms, candidate: Candidate, chance: float) -> Iterator[str]:
        words = list(dict.fromkeys(re.findall(r"\w+", terms.texts[candidate.sentence])))
        alone = Terms([Clause("", word) for word in words], terms.language)
        scores = self.first_stages[terms.language].margins(alone)[:, learned_kinds().index(candidate.kind)]
        yield f"model {chance:.2f}"
        yield f"words: {', '.join(words[number] for number in np.argsort(-scores)[:_TELLING_WORDS])}"
        yield from (f"rule: {name}" for name in candidate.fired)

    @classmethod
    def load(cls, folder: Path) -> "FlagModel":
        arrays = load_arrays(folder / FILE, FORMAT_VERSION)
        try:
            return cls._from_arrays(arrays)
        except (KeyError, ValueError) as error:
            raise ModelError(f"{folder / FILE} is not a model of today's kinds of flag.") from error

    @classmethod
    def _from_arrays(cls, arrays: Arrays) -> "FlagModel":
        if tuple(arrays["kinds"]) != learned_kinds():
            raise ValueError("The model's columns are other kinds.")
        languages = arrays["languages"].tolist()
        weights = dict(zip(arrays["signals"].tolist(), arrays["signal_weights"].tolist(), strict=True))
        return cls(
            {language: FirstStage.from_arrays(arrays, language) for language in languages},
            SecondStage(weights, float(arrays["bias"])),
        )

    def save(self, folder: Path) -> None:
        arrays = {
            "kinds": np.array(learned_kinds()),
            "languages": np.array(list(self.first_stages)),
            "signals": np.array(list(self.second_stage.weights)),
            "signal_weights": np.array(list(self.second_stage.weights.values()), dtype=np.float32),
            "bias": np.array(self.second_stage.bias),
        }
        for language, stage in self.first_stages.items():
            arrays |= stage.to_arrays(language)
        save_arrays(folder / FILE, arrays, FORMAT_VERSION)


def _with_implied(findings: list[Finding], facts: Sequence[Fact], terms: Terms) -> list[Finding]:
    """Adds what a key fact says by its value alone, such as five days to withdraw."""
    found = {(int(terms.owners[finding.sentence]), finding.kind): finding for finding in findings}
    for fact in facts:
        for kind, definition in definitions().items():
            bounds = definition.facts.get(fact.id)
            if bounds and isinstance(fact.value, int | float) and bounds.least <= fact.value <= bounds.most:
                within = sum(sentence.end <= fact.start for sentence in terms.clauses[fact.clause].sentences)
                evidence = (f"fact: {fact.id}",) if fact.evidence else ()
                found.setdefault((fact.clause, kind), Finding(kind, int(terms.firsts[fact.clause]) + within, evidence))
    return list(found.values())


def shown(rated: list[tuple[float, Candidate]], terms: Terms) -> list[tuple[float, Candidate]]:
    """The likeliest sentence of each clause and kind, if it is likely enough."""
    best: dict[tuple[int, str], tuple[float, Candidate]] = {}
    for chance, candidate in rated:
        place = int(terms.owners[candidate.sentence]), candidate.kind
        if chance >= (best[place][0] if place in best else _LIKELY):
            best[place] = chance, candidate
    return list(best.values())
