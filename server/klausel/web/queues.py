"""Keeps one huge page from holding up the others, and many pages from being in memory as analyses all at once.

Reading is queued by the size of the body, and analysis by the length of the text: a large page is mostly script.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from flask import copy_current_request_context, request

from klausel.formats import Page

LARGE_BYTES = 300_000
LONG_CHARACTERS = 150_000

Answer = TypeVar("Answer")

_ordinary = ThreadPoolExecutor(3, "ordinary-pages")
_large_bodies = ThreadPoolExecutor(1, "large-bodies")
_long_texts = ThreadPoolExecutor(1, "long-texts")


def by_body(work: Callable[[], Answer]) -> Answer:
    lane = _large_bodies if (request.content_length or 0) > LARGE_BYTES else _ordinary
    return lane.submit(copy_current_request_context(work)).result()


def by_text(page: Page, work: Callable[[], Answer]) -> Answer:
    # A block costs about as much as fifty characters do.
    is_long = sum(len(block.text) + 50 for block in page.blocks) > LONG_CHARACTERS
    return (_long_texts if is_long else _ordinary).submit(work).result()
