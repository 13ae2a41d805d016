"""Turns the hits of the rules and the classifier into the flags of each clause."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from klausel.classify.flags.classifier import Classifier
from klausel.classify.flags.kinds import KINDS
from klausel.classify.flags.law import applicable_law
from klausel.classify.flags.rules import Rule, find_hits, read_rules
from klausel.classify.flags.terms import Terms
from klausel.inference.weights import load_arrays
from klausel.lang import LANGUAGES, Language
from klausel.report import Clause, Fact, Flag

FILE_NAME = "flags.npz"


@dataclass(frozen=True, slots=True)
class FlagModel:
    rules: dict[Language, tuple[Rule, ...]]
    classifiers: dict[Language, Classifier]

    @classmethod
    def load(cls, folder: Path) -> "FlagModel":
        arrays = load_arrays(folder / FILE_NAME)
        return cls(
            {language: read_rules(language) for language in LANGUAGES},
            {language: Classifier.from_arrays(arrays, language) for language in LANGUAGES},
        )

    def flag(self, clauses: Sequence[Clause], language: Language, facts: Sequence[Fact]) -> tuple[Clause, ...]:
        """Gives a clause each kind once, gravest first. What binds only businesses gets none."""
        terms = Terms(clauses, language)
        law = applicable_law(terms, facts)
        rules = [rule for rule in self.rules[language] if law not in rule.not_under]
        found: list[dict[str, Flag]] = [{} for _ in clauses]
        for rule, hit in find_hits(rules, terms, self.classifiers[language]):
            number, sentence = terms.places[hit]
            if clauses[number].business_only or sentence.business_only:
                continue
            kind = KINDS[rule.kind]
            # The classifier knows that a sentence is of a kind, not that it is what a statute describes.
            statute = kind.statutes.get(law) if law and not rule.learned else None
            flag = Flag(rule.kind, kind.reason[language], sentence.start, sentence.end, statute)
            found[number].setdefault(rule.kind, flag)
        return tuple(
            replace(clause, flags=tuple(flags[kind] for kind in KINDS if kind in flags)) if flags else clause
            for clause, flags in zip(clauses, found, strict=True)
        )
