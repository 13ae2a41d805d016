"""Tells a login page, a not-found page or a shell from the document that was asked for. All answer 200."""

from klausel.checkout.links import find_links, label_ranks
from klausel.checkout.vocabulary import MAX_LABEL, pattern, title_parts, words
from klausel.formats.page import FURNITURE, Page
from klausel.report import Link, Reason, Report

_MOST_PROSE_IF_NAMED = 2_000  # characters
_MOST_PROSE = 500
_LONGEST_PLACEHOLDER = 250
_SENTENCE = 60


def onward_links(page: Page, report: Report) -> tuple[Link, ...] | None:
    """Where a page says that its text is, unless it has one. Its footer may link to someone else's terms."""
    is_scant = sum(len(clause.text) for clause in report.clauses) < _MOST_PROSE
    return find_links(page.content_anchors) if is_scant else None


def is_placeholder(report: Report) -> bool:
    """Under the heading "Terms", one polite sentence may pass for a clause."""
    texts = [clause.text for clause in report.clauses[:2]]
    is_brief = len(texts) == 1 and len(texts[0]) < _LONGEST_PLACEHOLDER
    return is_brief and bool(pattern("placeholder").search(words(texts[0])))


def dead_end(page: Page) -> Reason | None:
    """For a page that is not terms. Any shop's page may have a login box, so a page with much to say is none."""
    content = [block for block in page.blocks if not block.zones & FURNITURE]
    prose = sum(len(block.text) for block in content if len(block.text) > _SENTENCE and block.linked < 0.5)
    if prose > _MOST_PROSE_IF_NAMED:
        return None
    top = min((block.heading_level for block in content if block.heading_level), default=None)
    headings = [block.text for block in content if block.heading_level == top][:2]
    for titles in (headings, [page.title]):  # a login page often keeps the title of the page that it guards
        names = [part for title in titles for part in title_parts(title)]
        if any(map(pattern("gone_title").fullmatch, names)) or any(title.startswith("404") for title in titles):
            return Reason.GONE
        if any(map(pattern("login_title").fullmatch, names)):
            return Reason.LOGIN
    if prose > _MOST_PROSE:
        return None
    if any(map(pattern("wall_title").fullmatch, title_parts(page.title))):
        return Reason.EMPTY
    texts = [words(block.text[: 3 * MAX_LABEL]) for block in content]
    if any(map(pattern("gone_text").search, texts)):
        return Reason.GONE
    is_a_document = any(label_ranks(words(heading[:MAX_LABEL])) for heading in headings)
    return Reason.LOGIN if not is_a_document and any(map(pattern("login_field").search, texts)) else None
