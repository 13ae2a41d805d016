"""Keeps one huge page from holding up the others, and many pages from being in memory as analyses all at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from flask import copy_current_request_context, request

from klausel.formats import Page
from klausel.web.queues import Queues, Result

LARGE_BYTES = 300_000
LONG_CHARACTERS = 150_000


class ThreadQueues(Queues):
    def __init__(self) -> None:
        self._ordinary = ThreadPoolExecutor(3, "ordinary-pages")
        self._large_bodies = ThreadPoolExecutor(1, "large-bodies")
        self._long_texts = ThreadPoolExecutor(1, "long-texts")

    def by_body(self, work: Callable[[], Result]) -> Result:
        queue = self._large_bodies if (request.content_length or 0) > LARGE_BYTES else self._ordinary
        return queue.submit(copy_current_request_context(work)).result()

    def by_text(self, page: Page, work: Callable[[], Result]) -> Result:
        # A block costs about as much as fifty characters do.
        is_long = sum(len(block.text) + 50 for block in page.blocks) > LONG_CHARACTERS
        return (self._long_texts if is_long else self._ordinary).submit(work).result()
