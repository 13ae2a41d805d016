"""The three forms of `klausel analyze`'s output, each written as soon as its input is done."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click
from rich.console import Console, Group
from rich.progress import MofNCompleteColumn, Progress

from klausel.cli.batch import Failure
from klausel.cli.filters import Filter
from klausel.lang import Language
from klausel.render.listing import Listing
from klausel.render.names import REASONS
from klausel.render.report_json import error_json, report_json
from klausel.render.saved_copy import CopyRequest, CopySource, render_copy
from klausel.render.terminal import inert
from klausel.report import Reason, Report

MAX_WIDTH = 110


class Writer(ABC):
    def __init__(self, file: TextIO) -> None:
        self.file = file

    @abstractmethod
    def report(self, report: Report, source: str) -> None: ...

    def failure(self, cause: str, source: str) -> None:
        click.echo(inert(f"{source}: {cause}"), err=True)


class JsonWriter(Writer):
    def report(self, report: Report, source: str) -> None:
        print(report_json(report, source), file=self.file, flush=True)

    def failure(self, cause: str, source: str) -> None:
        print(error_json(cause, source), file=self.file, flush=True)


class ListingWriter(Writer):
    def __init__(self, file: TextIO, language: Language, narrowed: Filter) -> None:
        super().__init__(file)
        self._console = Console(file=file)
        self._listing = Listing(language, bool(narrowed))

    def report(self, report: Report, source: str) -> None:
        self._console.print(Group(*self._listing.render(report, source)), width=MAX_WIDTH)


class CopyWriter(Writer):
    def __init__(self, file: TextIO, language: Language) -> None:
        super().__init__(file)
        self._language = language

    def report(self, report: Report, source: str) -> None:
        if not report.clauses:
            raise click.ClickException(inert(f"{source}: {REASONS[report.reason or Reason.EMPTY][self._language]}"))
        where = CopySource(Path(source).name, source, "page", first=0, count=len(report.clauses))
        # The copy declares UTF-8, whatever the console speaks.
        self.file.buffer.write(render_copy(CopyRequest(report, (where,), self._language)).encode(errors="replace"))


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """A file appears only once it is whole, so that a failed or interrupted run leaves an earlier one as it was."""
    if path is None:
        try:
            yield sys.stdout
        except BrokenPipeError:
            raise  # the reader has seen enough, and click ends quietly
        except OSError as error:
            raise click.ClickException(f"The output cannot be written: {error.strerror}.") from None
        return
    if path.exists() and not path.is_file():
        raise click.ClickException(f"{path} is not an ordinary file. Without --output, Klausel prints its result.")
    path = path.resolve()  # a link stays a link
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        with unfinished.open("w", encoding="utf-8", errors="replace") as file:
            yield file
        if unfinished.stat().st_size:
            unfinished.replace(path)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        unfinished.unlink(missing_ok=True)


def write_all(results: Iterable[tuple[str, Report | Failure]], count: int, writer: Writer, narrowed: Filter) -> bool:
    """Returns whether every input could be read."""
    all_read = True
    with _progress(count) as progress:
        task = progress.add_task("Reading", total=count)
        for source, result in results:
            if writer.file.isatty() or isinstance(result, Failure):
                progress.stop()  # takes the bar off the screen while something else is written there
            if isinstance(result, Failure):
                all_read = False
                writer.failure(result.cause, source)
            else:
                writer.report(narrowed.apply(result), source)
            progress.advance(task)
            progress.start()
    return all_read


def _progress(count: int) -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        disable=count < 2 or not sys.stderr.isatty(),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
