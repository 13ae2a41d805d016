"""Where a request's work runs. The threaded server has queues of its own, in `thread_queues`."""

from collections.abc import Callable
from typing import TypeVar

from klausel.formats import Page

Result = TypeVar("Result")


class Queues:
    """Runs all work at once, which suits a caller that sends one request at a time and may have no threads."""

    def by_body(self, work: Callable[[], Result]) -> Result:
        """For work that grows with the size of the request."""
        return work()

    def by_text(self, page: Page, work: Callable[[], Result]) -> Result:
        """For work that grows with the length of the text: a large page is mostly script."""
        return work()
