"""Tells a login or not-found page from the document that was asked for. Shops send both as a success."""

from klausel.checkout.links import label_ranks
from klausel.checkout.vocabulary import MAX_LABEL, pattern, title_parts, words
from klausel.formats.page import Page, Zone
from klausel.report import Reason

_FURNITURE = Zone.NAVIGATION | Zone.HEADER | Zone.FOOTER | Zone.ASIDE | Zone.COOKIE_BANNER
_MOST_PROSE_IF_NAMED = 2_000  # characters
_MOST_PROSE = 500
_SENTENCE = 60


def dead_end(page: Page) -> Reason | None:
    """For a page that is not terms. Any shop's page may have a login box, so a page with much to say is none."""
    content = [block for block in page.blocks if not block.zones & _FURNITURE]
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
    texts = [words(block.text[: 3 * MAX_LABEL]) for block in content]
    if any(map(pattern("gone_text").search, texts)):
        return Reason.GONE
    is_a_document = any(label_ranks(words(heading[:MAX_LABEL])) for heading in headings)
    return Reason.LOGIN if not is_a_document and any(map(pattern("login_field").search, texts)) else None
