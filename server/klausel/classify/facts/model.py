"""The trained model, and the way from the terms to their facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from klausel.classify.facts.candidates import Candidate, candidates, sieved
from klausel.classify.facts.choice import chosen, statements
from klausel.classify.facts.claims import Judged, claim_features, claims
from klausel.classify.facts.evidence import evidence
from klausel.classify.facts.features import candidate_views, sentence_views
from klausel.classify.facts.lexicon import Lexicon
from klausel.classify.facts.linear import LinearModel
from klausel.inference.activations import softmax
from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel.inference.weights import ModelError, load_arrays, save_arrays
from klausel.lang import Language
from klausel.report import Fact
from klausel.rules.conflicts import reconciled
from klausel.rules.facts.passages import Passage, passages
from klausel.segment.terms import Terms

_FILE, _FORMAT = "facts.npz", 2
_BATCH = 300  # candidates; all those of long terms at once would take over 100 MB


@dataclass(frozen=True, slots=True)
class FactModel:
    lexicon: Lexicon
    sieve: LinearModel
    judge: LinearModel
    weigher: DenseNetwork

    @classmethod
    def load(cls, folder: Path) -> "FactModel":
        arrays = load_arrays(folder / _FILE, _FORMAT)
        try:
            sieve, judge = (LinearModel.from_arrays(arrays, name) for name in ("sieve", "judge"))
            return cls(Lexicon.from_arrays(arrays), sieve, judge, DenseNetwork.from_arrays(arrays, "weigher"))
        except KeyError as error:
            raise ModelError(f"{folder / _FILE} is not a model of key facts.") from error

    def save(self, folder: Path) -> None:
        linear = {**self.sieve.to_arrays("sieve"), **self.judge.to_arrays("judge")}
        arrays = {**self.lexicon.to_arrays(), **linear, **self.weigher.to_arrays("weigher")}
        save_arrays(folder / _FILE, arrays, _FORMAT)

    def find(self, terms: Terms, *, explain: bool = False) -> tuple[Fact, ...]:
        """What the terms state for consumers in the seller's home country. `explain` adds each fact's evidence."""
        text, language = passages(terms), terms.language
        binding = np.array([not sentence.business_only for clause in terms.clauses for sentence in clause.sentences])
        if not binding.any():
            return ()
        sieve_scores = self.sieve(sentence_views(terms, text, self.lexicon))
        if not (found := candidates(text, sieved(sieve_scores) & binding[:, None], language)):
            return ()
        scores = self._scores(found, text, language)
        judged = Judged(found, scores, sieve_scores[[candidate.sentence for candidate in found]])
        if not (claimed := claims(judged, text, language)):
            return ()
        chances = softmax(self.weigher(claim_features(claimed, judged, len(text))))
        return reconciled(
            replace(fact, evidence=evidence(choice, judged, text, language, self._scores)) if explain else fact
            for choice, fact in statements(list(chosen(claimed, chances)), judged, terms)
        )

    def _scores(self, found: Sequence[Candidate], text: Sequence[Passage], language: Language) -> Floats:
        batches = (found[start : start + _BATCH] for start in range(0, len(found), _BATCH))
        return np.concatenate([self.judge(candidate_views(batch, text, self.lexicon, language)) for batch in batches])
