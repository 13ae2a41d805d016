"""A model's test predictions, and the measures taken of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from klausel.classify.topics import TopicModel
from klausel.inference.weights import SHIPPED
from klausel.lang import Language
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training import metrics
from klausel_training.studies.topics.data import Corpus
from klausel_training.studies.topics.runs import Run, page_seconds


@dataclass(frozen=True)
class Result:
    corpus: Corpus
    level: int
    run: Run

    @cached_property
    def truth(self) -> np.ndarray:
        return self.corpus.test.truth(self.corpus.labels(self.level), self.level)

    @property
    def f1(self) -> float:
        return metrics.micro_f1(self.truth, self.run.predicted)

    @property
    def interval(self) -> tuple[float, float]:
        return metrics.micro_f1_interval(self.truth, self.run.predicted, self.corpus.test.document_of_clause)

    @property
    def accuracy(self) -> float:
        """The share of clauses with exactly the right labels."""
        return float((self.truth == self.run.predicted).all(axis=1).mean())

    @property
    def precision(self) -> float:
        return metrics.precision(self.truth, self.run.predicted)

    @property
    def recall(self) -> float:
        return metrics.recall(self.truth, self.run.predicted)

    @property
    def macro_f1(self) -> float:
        return metrics.macro_f1(self.truth, self.run.predicted)

    @property
    def new_wording_f1(self) -> float:
        new = self.corpus.new_wording
        return metrics.micro_f1(self.truth[new], self.run.predicted[new])

    def lead_over(self, rival: "Result") -> tuple[float, float, float]:
        """The difference in micro-F1, and its 95% interval when both are scored on the same resampled documents."""
        documents = self.corpus.test.document_of_clause
        low, high = metrics.lead_interval(self.truth, self.run.predicted, rival.run.predicted, documents)
        return self.f1 - rival.f1, low, high


def shipped_result(corpus: Corpus, language: Language) -> Result:
    """Never cached: it takes a second, and so always shows the weights in hand."""
    model = TopicModel.load(SHIPPED)

    def label(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
        return model.label(Terms(clauses, language))

    labelled = [clause for document in corpus.test.documents for clause in label(document.clauses)]
    run = Run(
        predicted=metrics.indicator([[topic.id for topic in clause.topics] for clause in labelled], corpus.labels(2)),
        page_seconds=page_seconds(label, corpus.test.originals),
        size=sum(path.stat().st_size for path in SHIPPED.glob("topics*.npz")),
    )
    return Result(corpus, 2, run)
