"""What is shown of a clause that answers: its best sentence, and as much around it as the answer may need."""

import numpy as np

from klausel.inference.sparse import Floats
from klausel.report import Clause
from klausel.segment.passages import passage

_LONGEST_PAIR = 400  # characters
_CLOSE_BEHIND = 1.0  # in logits


def best_passage(clause: Clause, logits: Floats) -> tuple[int, int]:
    """The `[start, end)` of the best sentence. It takes in a close second, which is nearly as often the answer."""
    best, *others = np.argsort(-logits, kind="stable")[:2].tolist()
    alone = passage(clause, best)
    if not others or logits[best] - logits[others[0]] >= _CLOSE_BEHIND:
        return alone
    edges = (*alone, *passage(clause, others[0]))
    return (min(edges), max(edges)) if max(edges) - min(edges) <= _LONGEST_PAIR else alone
