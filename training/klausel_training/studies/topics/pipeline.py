"""The thesis's single-input SVC from HTML to labels, put together the plain way, for speed comparisons."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import trafilatura
from sklearn.svm import SVC

from klausel.lang import Language
from klausel_training.corpora import documents
from klausel_training.studies.cache import Cache
from klausel_training.studies.tagging import tag
from klausel_training.studies.topics.data import Corpus, lemmas, prepare
from klausel_training.studies.topics.runs import Runner
from klausel_training.studies.topics.svc import KernelSvc


def thesis_pipeline(corpora: Path, language: Language = "de") -> Callable[[str], list[list[str]]]:
    """A function from a page's HTML to the level-2 labels of each line that trafilatura extracts."""
    cache = Cache()
    return plain_pipeline(prepare(documents(corpora), language, cache), language, cache)


def plain_pipeline(corpus: Corpus, language: Language, cache: Cache) -> Callable[[str], list[list[str]]]:
    model, labels = Runner(cache).svc(corpus, 2), np.array(corpus.labels(2))
    shared = model.learner
    assert isinstance(shared, KernelSvc)
    machines = cache.get("plain-svc", (shared, corpus.train.fingerprint, labels.tolist()), lambda: _separate(shared))

    def predict(markup: str) -> list[list[str]]:
        lines = (trafilatura.extract(markup) or "").splitlines()
        if not lines:
            return []
        inputs = model.features([lemmas(words) for words in tag(lines, language)])
        decisions = np.tile(shared.intercepts, (len(lines), 1))
        for label, machine in machines.items():
            decisions[:, label] = machine.decision_function(inputs)
        return [labels[row].tolist() for row in shared.calibrate(decisions) >= model.threshold]

    return predict


def _separate(shared: KernelSvc) -> dict[int, SVC]:
    """An ordinary SVC per label. Fitted on its support vectors alone, it is the one that all clauses would give."""
    return {
        label: SVC(gamma=shared.gamma).fit(shared.vectors[duals != 0], duals[duals != 0] > 0)
        for label, duals in enumerate(shared.duals.T)
        if duals.any()
    }
