"""Trains the sieve, the judge and the weigher. Each later step learns from scores that were given out of fold."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from klausel.classify.facts import FactModel
from klausel.classify.facts.candidates import Candidate, candidates, sieved
from klausel.classify.facts.claims import Judged, claim_features, claims
from klausel.classify.facts.features import candidate_views, sentence_views
from klausel.classify.facts.lexicon import Lexicon
from klausel.classify.facts.linear import LinearModel
from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats
from klausel_training.facts.lessons import judge_lesson, revised, sieve_lesson, verdict
from klausel_training.facts.lexicon import lexicon_of
from klausel_training.facts.linear import Design
from klausel_training.facts.samples import Sample, document_samples, written_samples
from klausel_training.facts.written import written_passages
from klausel_training.findings.marks import marked_terms


def train(corpora: Path, out: Path) -> None:
    documents = (marked for marked in marked_terms(corpora) if marked.document.split != "test")
    fit([*document_samples(documents), *written_samples(written_passages())]).save(out)


def fit(samples: Sequence[Sample]) -> FactModel:
    lexicon = lexicon_of([sample.terms for sample in samples])
    sieve, sieve_scores = fit_sieve(samples, lexicon)
    judge, judged = fit_judge(samples, sieve_scores, lexicon)
    return FactModel(lexicon, sieve, judge, fit_weigher(samples, judged))


def fit_sieve(samples: Sequence[Sample], lexicon: Lexicon) -> tuple[LinearModel, list[Floats]]:
    design = Design.of([sentence_views(s.terms, s.passages, lexicon) for s in samples], min_documents=8)
    targets, weights = map(np.concatenate, zip(*map(sieve_lesson, samples), strict=True))
    sizes = [len(sample.passages) for sample in samples]
    is_written = np.repeat([sample.source is None for sample in samples], sizes)
    weights *= (is_written | design.telling_rows(targets.max(axis=1)))[:, None]
    scores = design.held_out_scores(targets, weights, _folds(samples, sizes), cost=0.25)
    return design.model(targets, weights, cost=0.25), _split(scores, sizes)


def fit_judge(
    samples: Sequence[Sample], sieve_scores: Sequence[Floats], lexicon: Lexicon
) -> tuple[LinearModel, list[Judged]]:
    found = [_taught(sample, scores) for sample, scores in zip(samples, sieve_scores, strict=True)]
    taught = [(sample, own) for sample, own in zip(samples, found, strict=True) if own]
    views = [candidate_views(own, sample.passages, lexicon, sample.terms.language) for sample, own in taught]
    design = Design.of(views, min_documents=4)
    targets, weights = map(np.concatenate, zip(*(judge_lesson(*pair) for pair in taught), strict=True))
    sizes = list(map(len, found))
    folds, is_real = _folds(samples, sizes), np.repeat([sample.source is not None for sample in samples], sizes)
    targets, weights = revised((targets, weights), design.held_out_scores(targets, weights, folds, cost=0.2), is_real)
    scores = design.held_out_scores(targets, weights, folds, cost=0.4)
    judged = map(_as_served, samples, found, _split(scores, sizes), sieve_scores)
    return design.model(targets, weights, cost=0.4), list(judged)


def fit_weigher(samples: Sequence[Sample], documents: Sequence[Judged]) -> DenseNetwork:
    features, verdicts, weights = [], [], []
    for sample, judged in zip(samples, documents, strict=True):
        if claimed := claims(judged, sample.passages, sample.terms.language):
            features.append(claim_features(claimed, judged, len(sample.passages)))
            verdicts += [verdict(sample, claim) for claim in claimed]
            weights += [1 if sample.source else 0.25] * len(claimed)
    regression = LogisticRegression(C=0.3, max_iter=800).fit(np.concatenate(features), verdicts, weights)
    return DenseNetwork([(regression.coef_.T.astype(np.float32), regression.intercept_.astype(np.float32))])


def _taught(sample: Sample, sieve_scores: Floats) -> list[Candidate]:
    """Also what the sieve would lose: near misses, each labelled sentence, and all of a written passage."""
    passed = (sieved(sieve_scores + 0.2) & sample.binding[:, None]) | sieve_lesson(sample)[0] | (sample.source is None)
    return candidates(sample.passages, passed, sample.terms.language)


def _as_served(sample: Sample, found: Sequence[Candidate], scores: Floats, sieve_scores: Floats) -> Judged:
    served = candidates(sample.passages, sieved(sieve_scores) & sample.binding[:, None], sample.terms.language)
    places = {(candidate.sentence, candidate.reader) for candidate in served}
    rows = [row for row, candidate in enumerate(found) if (candidate.sentence, candidate.reader) in places]
    return Judged(served, scores[rows], sieve_scores[[candidate.sentence for candidate in served]])


def _folds(samples: Sequence[Sample], sizes: Sequence[int]) -> NDArray[np.intp]:
    return np.repeat([sample.fold for sample in samples], sizes)


def _split(scores: Floats, sizes: Sequence[int]) -> list[Floats]:
    return np.split(scores, np.cumsum(sizes)[:-1])
