"""Which documents of two reports belong together."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from klausel.formats.copies import SeenText
from klausel.report import Report

_AKIN = 0.3  # the share of a document's phrases that the other version must have


def document_ranges(report: Report) -> list[range]:
    """The clauses of each."""
    ends = accumulate((max(0, document.count) for document in report.each_document()), initial=0)
    return [range(len(report.clauses))[start:end] for start, end in pairwise(ends)]


def text_of(report: Report, clauses: range) -> str:
    return " ".join(report.clauses[clause].text for clause in clauses)


def without_surplus(report: Report, other: Report) -> tuple[list[range], list[range]]:
    """A checkout's copy may have documents that the other side was not given. Those are set aside, as the second."""
    documents = document_ranges(report)
    if (surplus := len(documents) - len(other.each_document())) <= 0:
        return documents, []
    seen = SeenText()
    seen.add(text_of(other, range(len(other.clauses))))
    shares = {clauses: seen.share_of(text_of(report, clauses)) for clauses in documents}
    aside = [clauses for clauses in sorted(documents, key=shares.__getitem__)[:surplus] if shares[clauses] < _AKIN]
    return [clauses for clauses in documents if clauses not in aside], aside


def title_of(report: Report, clauses: Sequence[int]) -> str:
    first = report.clauses[clauses[0]]
    headings = (line.text for line in first.layout if line.role == "heading")
    return next(headings, first.heading or f"{first.text[:40]}…")
