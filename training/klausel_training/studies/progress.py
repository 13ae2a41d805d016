"""A progress bar that names the step in hand."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

T = TypeVar("T")


def steps(title: str, items: Iterable[T]) -> Iterator[T]:
    todo = list(items)
    columns = TextColumn(f"{title:<28}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=1) as progress:
        task = progress.add_task("", total=len(todo))
        for item in todo:
            progress.update(task, description=str(item), refresh=True)
            yield item
            progress.update(task, description="", advance=1)
