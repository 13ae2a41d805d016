"""A topic model of format 1, which a user may have trained: it learned from text that was not folded."""

import numpy as np

from klausel.classify.topics.features import MAX_SENTENCES, Bags, Layout
from klausel.inference.tokens import Tokens
from klausel.inference.weights import Arrays
from klausel.report import Clause
from klausel.segment.terms import Terms

_READ_CHARACTERS = 2_000


def renamed(arrays: Arrays) -> Arrays:
    return {name.replace("review.", "second_stage."): array for name, array in arrays.items()}


def lay_out(terms: Terms) -> tuple[Bags, Layout]:
    by_clause = [_sentences(clause) for clause in terms.clauses]
    sentences = [text for own in by_clause for text in own]
    tokens = Tokens([*sentences, *(clause.heading[:_READ_CHARACTERS] for clause in terms.clauses)])
    bags = tokens.words(1) + tokens.words(2), tokens.characters(4) + tokens.characters(5)
    return bags, Layout.of_document(np.array(list(map(len, by_clause))), np.array(list(map(len, sentences))))


def _sentences(clause: Clause) -> list[str]:
    starts = [sentence.start for sentence in clause.sentences] or [0]
    starts = starts[:: 1 + (len(starts) - 1) // MAX_SENTENCES]
    ends = [*starts[1:], len(clause.text)]
    return [clause.text[start : min(end, start + _READ_CHARACTERS)] for start, end in zip(starts, ends, strict=True)]
