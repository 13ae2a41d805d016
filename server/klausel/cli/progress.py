"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], count: int, needs_screen: Callable[[Item], bool]) -> Iterator[Item]:
    """The bar leaves the screen while the caller handles an item that `needs_screen`."""
    if count < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as progress:
        task = progress.add_task("Reading", total=count)
        for item in items:
            if needs_screen(item):
                progress.stop()
            yield item
            progress.advance(task)
            progress.start()
