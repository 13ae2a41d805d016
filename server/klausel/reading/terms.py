"""Finds the terms on a page and cuts them into clauses."""

from itertools import accumulate

from klausel.reading.page import Page, ink
from klausel.report import Clause, Reason, Report


def find_terms(page: Page, force: bool) -> Report:
    ends = list(accumulate(len(ink(b.text)) for b in page.blocks))
    clauses, heading = [], ""
    for block, start, end in zip(page.blocks, [0, *ends], ends, strict=False):
        if block.zones & 23 or block.linked > 0.5:
            continue
        if block.heading_level or block.bold > 0.9 or len(block.text) < 40:
            heading = block.text
        else:
            clauses.append(Clause(heading, block.text, span=(start, end)))
    text = " ".join(c.text for c in clauses)
    is_terms = sum(map(text.count, ("Vertrag", "Widerruf", "erms", "liab"))) > 3
    if not clauses or not (is_terms or force):
        return Report(False, reason=page.unreadable or Reason.NOT_TERMS)
    return Report(is_terms, "de" if text.count(" die ") > text.count(" the ") else "en", clauses=tuple(clauses))
