"""Keeps one huge page from holding up the others, and many pages from being in memory as analyses all at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import TypeVar

from flask import copy_current_request_context, request

LARGE_BYTES = 300_000

Answer = TypeVar("Answer")

_ordinary = ThreadPoolExecutor(3, "ordinary-pages")
_large = ThreadPoolExecutor(1, "large-pages")


def in_lane(view: Callable[[], Answer]) -> Callable[[], Answer]:
    """Large requests wait for each other; the rest pass them."""

    @wraps(view)
    def queued() -> Answer:
        lane = _large if (request.content_length or 0) > LARGE_BYTES else _ordinary
        return lane.submit(copy_current_request_context(view)).result()

    return queued
