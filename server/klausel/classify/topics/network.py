"""The network over embedded sentences and headings.

A clause is read twice: as a whole, and sentence by sentence, where each label takes its best sentence. The second
reading finds a topic that only one sentence of many regulates. Both see the heading and the neighbouring clauses.
"""

from dataclasses import dataclass

import numpy as np

from klausel.classify.topics.features import Layout
from klausel.inference.sparse import Floats

VIEWS = CLAUSE, HEADING, BEFORE, AFTER = range(4)
NEIGHBOUR_WEIGHT = np.float32(0.5)


def in_context(embedded: Floats, layout: Layout) -> tuple[Floats, Floats]:
    """From the embedded texts of `lay_out`: a vector per sentence, and per clause one for each of VIEWS."""
    sentences, headings = np.split(embedded, [len(layout.shares)])
    clauses = np.add.reduceat(sentences * layout.shares[:, None], layout.firsts)
    links = NEIGHBOUR_WEIGHT * layout.follows[1:, None]
    views = np.zeros((len(clauses), len(VIEWS), embedded.shape[1]), dtype=embedded.dtype)
    views[:, CLAUSE], views[:, HEADING] = clauses, headings
    views[1:, BEFORE], views[:-1, AFTER] = clauses[:-1] * links, clauses[1:] * links
    return sentences, views


@dataclass(frozen=True, slots=True)
class Network:
    views_in: Floats  # to both hidden layers: the clause's, then the sentences'
    hidden_bias: Floats
    sentence_in: Floats
    clause_out: Floats
    sentence_out: Floats
    label_bias: Floats

    def __call__(self, sentences: Floats, views: Floats, layout: Layout) -> Floats:
        """A logit per clause and label."""
        for_clause, for_sentences = np.hsplit(views.reshape(len(views), -1) @ self.views_in + self.hidden_bias, 2)
        clause_hidden = np.maximum(for_clause, 0)
        sentence_hidden = np.maximum(sentences @ self.sentence_in + for_sentences[layout.owners], 0)
        best_sentence = np.maximum.reduceat(sentence_hidden @ self.sentence_out, layout.firsts)
        return clause_hidden @ self.clause_out + best_sentence + self.label_bias
