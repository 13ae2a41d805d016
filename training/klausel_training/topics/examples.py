"""Labelled clauses as features, and the noisy batches that a network learns from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import AFTER, BEFORE, HEADING, VIEWS
from klausel.inference.sparse import Floats, Indices

BATCH = 128
RUN = 4  # consecutive clauses that enter a batch together, so that most find their neighbours in it
NGRAM_DROPOUT = 0.2
HEADING_DROPOUT = 0.3
NEIGHBOUR_DROPOUT = 0.2


class Batch(NamedTuple):
    """Its features have a column only for the n-grams that occur, so that a step touches only their embeddings."""

    ngrams: Indices
    places: Indices  # the row and column of each feature
    values: Floats
    owners: Indices
    shares: Floats
    follows: Floats
    kept_views: Floats
    targets: Floats
    lessons: Floats


@dataclass(frozen=True, slots=True)
class Examples:
    features: sparse.csr_array  # a row for each text of `lay_out`
    layout: Layout
    targets: Floats
    lessons: Floats  # the same per sentence, from the teacher; NaN where it says nothing

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, clauses: Indices) -> "Examples":
        texts, layout = self.layout.part(clauses)
        return Examples(self.features[texts], layout, self.targets[clauses], self.lessons[texts[: len(layout.shares)]])

    def batches(self, random: np.random.Generator) -> Iterator[Batch]:
        """Without end."""
        while True:
            runs = (np.arange(len(self)) + random.integers(RUN)) // RUN
            order = np.argsort(random.permutation(runs[-1] + 1)[runs], kind="stable")
            for clauses in np.array_split(order, max(1, len(self) // BATCH)):
                yield self[clauses]._with_dropout(random).as_batch(_kept_views(len(clauses), random))

    def as_batch(self, kept_views: NDArray[np.bool_]) -> Batch:
        entries, layout = self.features.tocoo(), self.layout
        occurs = np.zeros(entries.shape[1], dtype=np.bool_)
        occurs[entries.col] = True
        places = np.column_stack([entries.row, (np.cumsum(occurs) - 1)[entries.col]])
        follows, kept = layout.follows.astype(np.float32), kept_views.astype(np.float32)
        return Batch(
            np.flatnonzero(occurs),
            places,
            entries.data,
            layout.owners,
            layout.shares,
            follows,
            kept,
            self.targets,
            self.lessons,
        )

    def _with_dropout(self, random: np.random.Generator) -> "Examples":
        features = self.features.copy()
        features.data *= (random.random(features.nnz, dtype=np.float32) >= NGRAM_DROPOUT) / np.float32(
            1 - NGRAM_DROPOUT
        )
        features.eliminate_zeros()
        return replace(self, features=features)


def _kept_views(clauses: int, random: np.random.Generator) -> NDArray[np.bool_]:
    kept = np.ones((clauses, len(VIEWS)), dtype=np.bool_)
    kept[:, HEADING] = random.random(clauses) >= HEADING_DROPOUT
    kept[:, BEFORE] = kept[:, AFTER] = random.random(clauses) >= NEIGHBOUR_DROPOUT
    return kept
