"""The labels of `findings.jsonl`, moved from their quoted words to the sentences that hold them."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from klausel.segment.terms import Terms
from klausel_training.corpora import Document, agb_de_rows, all_documents, without_noise


@dataclass(frozen=True)
class Mark:
    """A flag or a fact, at the sentence that states it."""

    id: str
    sentence: int
    value: Any = True
    limited: bool = False


@dataclass(frozen=True)
class MarkedTerms:
    """A document by its first opinion."""

    document: Document
    terms: Terms
    flags: tuple[Mark, ...]
    facts: tuple[Mark, ...]
    for_businesses: bool
    business_clauses: frozenset[int]


@cache
def marked_terms(corpora: Path) -> tuple[MarkedTerms, ...]:
    return tuple(_marked(document, corpora) for document in all_documents(corpora) if document.labels["opinions"])


def _marked(document: Document, corpora: Path) -> MarkedTerms:
    terms, opinion = Terms(document.clauses, document.language), document.labels["opinions"][0]

    def mark(label: dict[str, Any]) -> Mark:
        clause = terms.clauses[label["clause"]]
        middle = _position(document, corpora, label["clause"], sum(label.get("at", (0, 0))) // 2)
        starts = [len("".join(clause.text[: sentence.start].split())) for sentence in clause.sentences]
        sentence = int(terms.firsts[label["clause"]]) + bisect_right(starts, middle) - 1
        return Mark(label["id"], sentence, label.get("value", True), label.get("limited", False))

    flags, facts = (tuple(map(mark, opinion[part])) for part in ("flags", "facts"))
    for_businesses = opinion["audience"] == "businesses"
    return MarkedTerms(document, terms, flags, facts, for_businesses, frozenset(opinion["business_only"]))


def _position(document: Document, corpora: Path, clause: int, labelled: int) -> int:
    """Labels count the characters of AGB-DE's raw cells, from which we strip some."""
    if document.source != "agb-de":
        return labelled
    rows = agb_de_rows(corpora / document.source / document.labels["path"])
    raw = rows[document.labels["clauses"][clause]["row"]]["text"]
    offsets = [offset for offset, character in enumerate(raw) if not character.isspace()]
    return len("".join(without_noise(raw[: offsets[min(labelled, len(offsets) - 1)]]).split()))
