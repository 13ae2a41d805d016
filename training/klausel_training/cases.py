"""Labelled documents as a shopper's browser would hand them over, to score the whole analysis on."""

import html
import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any

from klausel.formats import Page, read_bytes
from klausel.lang import Language
from klausel.report import Clause
from klausel_training.corpora import Document, all_documents

_ANCHOR = 24  # letters that tell where a clause starts or ends, if its middle differs


@dataclass(frozen=True)
class Case:
    name: str
    language: Language
    markup: bytes
    clauses: Sequence[str]  # the labelled ones
    opinions: Sequence[dict[str, Any]]  # as data/FINDINGS.md defines them

    def page(self) -> Page:
        return read_bytes(self.markup, "text/html")

    def overlaps(self, reported: Sequence[Clause]) -> list[set[int]]:
        """For each reported clause, the labelled ones with which it shares half of the shorter."""
        labelled = [letters(text) for text in self.clauses]
        spans = list(pairwise(accumulate(map(len, labelled), initial=0)))
        whole, cursor, found = "".join(labelled), 0, []
        for clause in reported:
            start, cursor = place_of(letters(clause.text), whole, cursor) or (cursor, cursor)
            found.append({number for number, span in enumerate(spans) if share_half((start, cursor), span)})
        return found


def letters(text: str) -> str:
    """Texts are compared by these alone, so that numbering, spacing and hyphens do not matter."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text).casefold()))


def share_half(one: tuple[int, int], other: tuple[int, int]) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return shared >= max(1, min(one[1] - one[0], other[1] - other[0]) / 2)


def place_of(text: str, whole: str, cursor: int) -> tuple[int, int] | None:
    """Where `text` lies in `whole`, preferably from `cursor` on; or else from its first known part to its last."""
    for origin in (cursor, 0):
        if (start := whole.find(text, origin)) >= 0:
            return start, start + len(text)
    pieces = [text[at : at + _ANCHOR] for at in range(len(text) - _ANCHOR + 1)]
    starts = (at for origin in (cursor, 0) for piece in pieces if (at := whole.find(piece, origin)) >= 0)
    if (start := next(starts, -1)) < 0:
        return None
    ends = (at for piece in reversed(pieces) if (at := whole.find(piece, start, start + 2 * len(text))) >= 0)
    return start, next(ends, start) + _ANCHOR


def corpus_cases(corpora: Path, split: str) -> Iterator[Case]:
    for document in all_documents(corpora):
        if document.split == split and document.labels["opinions"]:
            yield case_of(document, corpora)


def case_of(document: Document, corpora: Path) -> Case:
    path = corpora / document.source / document.labels["path"]
    markup = path.read_bytes() if path.suffix == ".html" else "".join(_as_html(document.clauses)).encode()
    texts = [clause.text for clause in document.clauses]
    return Case(f"{document.source}/{document.group}", document.language, markup, texts, document.labels["opinions"])


def _as_html(clauses: Sequence[Clause]) -> Iterator[str]:
    for heading, run in groupby(clauses, lambda clause: clause.heading):
        yield f"<h2>{html.escape(heading)}</h2>"
        yield from (f"<p>{html.escape(clause.text)}</p>" for clause in run)


def page_cases(pages: Path) -> Iterator[Case]:
    """The labelled ones among the saved pages. A file's name opens with its language."""
    for path in sorted(pages.glob("terms/*.json")):
        labels = json.loads(path.read_text(encoding="utf-8"))
        texts = [clause["text"] for clause in labels["clauses"]]
        markup = path.with_suffix(".html").read_bytes()
        yield Case(path.stem, path.stem.partition("-")[0], markup, texts, labels["opinions"])
