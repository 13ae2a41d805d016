"""A progress bar that names the step in hand."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

Step = TypeVar("Step")
Result = TypeVar("Result")


def run_each(title: str, steps: Iterable[Step], work: Callable[[Step], Result]) -> dict[Step, Result]:
    results = {}
    columns = f"{title:<22}", BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=1) as progress:
        distinct = dict.fromkeys(steps)
        task = progress.add_task("", total=len(distinct))
        for step in distinct:
            progress.update(task, description=str(step), refresh=True)
            results[step] = work(step)
            progress.update(task, description="", advance=1)
    return results
