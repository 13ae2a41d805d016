"""More English examples: UNFAIR-ToS has every document in both languages, and we labelled most in German only.

The English sentences are matched to the German clauses in order, by length and by shared spellings, and take their
topics. A translation stays in its original's group and split.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klausel.inference.ngrams import Vocabulary
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel.segment.sentences import sentence_spans
from klausel_training.corpora import Document
from klausel_training.matrices import to_scipy

SOURCE = "translated"

_ENGLISH = "unfair-tos/corpus/sentences/en/original"
_GERMAN_IS_LONGER_BY = 1.17
_LENGTH_TOLERANCE = 0.25  # of the logarithm of the ratio
_SPARE_SENTENCES = 4  # that the English may have more
_SPELLING_WEIGHT = 20
_HEADING_LENGTH = 90


def english_versions(corpora: Path, documents: Sequence[Document]) -> Iterator[Document]:
    labelled = {document.group for document in documents if document.language == "en"}
    for german in documents:
        path = corpora / _ENGLISH / Path(german.labels["path"]).name
        if german.source == "unfair-tos" and german.group not in labelled and path.exists():
            lines = [" ".join(line.split()) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
            headings = list(accumulate(lines, lambda above, line: line if _is_heading(line) else above, initial=""))
            matches = align(german.clauses, lines)
            clauses = tuple(Clause(headings[start], "\n".join(lines[start:end])) for start, end in matches.values())
            topics = tuple(german.topics[number] for number in matches)
            yield replace(german, source=SOURCE, language="en", clauses=clauses, topics=topics)


def _is_heading(line: str) -> bool:
    return len(line) < _HEADING_LENGTH and line[-1] not in ".;:," and not line[0].islower()


def align(german: Sequence[Clause], lines: Sequence[str]) -> dict[int, tuple[int, int]]:
    """For each clause that has a translation, its `[start, end)` in `lines`. Either side may have text of its own."""
    lengths = np.array([len(line) for line in lines])
    before = np.cumsum([0, *lengths])
    likeness = _likeness([clause.text for clause in german], lines)
    best, widths = np.zeros(len(lines) + 1), []  # by the number of lines used up
    for clause, alike in zip(german, likeness, strict=True):
        sentences, alike_before = len(sentence_spans(clause.text, "de")), np.cumsum([0, *(alike * lengths)])
        totals = np.full((min(len(lines), sentences + _SPARE_SENTENCES) + 1, len(best)), -np.inf)
        totals[0] = best  # no translation
        for width in range(1, len(totals)):
            length = before[width:] - before[:-width]
            misfit = (np.log(length * _GERMAN_IS_LONGER_BY / len(clause.text)) / _LENGTH_TOLERANCE) ** 2
            shared = _SPELLING_WEIGHT * (alike_before[width:] - alike_before[:-width]) / length
            totals[width, width:] = best[:-width] + 1 + shared - misfit - 0.3 * min(2, abs(width - sentences))
        widths.append((totals.argmax(axis=0), totals.max(axis=0)))
        best = np.maximum.accumulate(totals.max(axis=0))

    matches, end = {}, len(lines)
    for number, (width_at, total_at) in reversed(list(enumerate(widths))):
        end = int(total_at[: end + 1].argmax())
        if width := int(width_at[end]):
            matches[number] = (end - width, end)
            end -= width
    return dict(sorted(matches.items()))


def _likeness(german: Sequence[str], english: Sequence[str]) -> NDArray[np.float32]:
    """Names, numbers and borrowed words look the same in both."""
    grams = Tokens([*german, *english]).characters(4)
    vectors = to_scipy(Vocabulary.fit(grams, np.arange(grams.size)).tfidf(grams))
    return (vectors[: len(german)] @ vectors[len(german) :].T).toarray()
