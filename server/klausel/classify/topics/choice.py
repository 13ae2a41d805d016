"""From a clause's scores to what the shopper is shown."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from klausel.classify.topics.taxonomy import OTHER, group_of
from klausel.inference.sparse import Floats
from klausel.report import Clause, Topic

THRESHOLD = 0.4  # for calibrated scores, F1 is highest at half its own value
SURE = 0.5  # below this, even the best topic is more likely wrong than right


def with_topics(clauses: Sequence[Clause], scores: Floats, labels: Sequence[str]) -> tuple[Clause, ...]:
    labelled = []
    for clause, own in zip(clauses, scores, strict=True):
        topics = _topics(own, labels)
        labelled.append(replace(clause, topics=topics, group=_group(topics), unsure=topics[0].score < SURE))
    return tuple(labelled)


def _topics(scores: Floats, labels: Sequence[str]) -> tuple[Topic, ...]:
    """The best one however weak, and all others that are likely enough."""
    ranked = np.argsort(-scores, kind="stable")[: max(1, np.count_nonzero(scores >= THRESHOLD))]
    best, *rest = (Topic(labels[column], round(float(scores[column]), 3)) for column in ranked)
    return (best,) if best.id == OTHER else (best, *(topic for topic in rest if topic.id != OTHER))


def _group(topics: Sequence[Topic]) -> str:
    """The one least likely to be wrong: two probable delivery topics outweigh one on payment."""
    doubt: defaultdict[str, float] = defaultdict(lambda: 1.0)
    for topic in topics:
        doubt[group_of(topic.id)] *= 1 - topic.score
    return min(doubt, key=doubt.__getitem__)
