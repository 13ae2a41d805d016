"""The forms of `klausel analyze`'s output, each written as soon as its input is done.

Each imports its own library, so that `--json` starts without them.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from klausel.cli.batch import Failure
from klausel.cli.filters import Filter
from klausel.cli.inputs import STANDARD_INPUT
from klausel.cli.progress import with_progress
from klausel.lang import Language
from klausel.render.report_json import error_json, report_json
from klausel.render.terminal import inert, inert_html
from klausel.report import Reason, Report, Source

MAX_WIDTH = 110


class Writer(ABC):
    def __init__(self, file: TextIO, language: Language) -> None:
        self.file = file
        self.language = language

    @abstractmethod
    def report(self, report: Report, source: str) -> None: ...

    def failure(self, failure: Failure, source: str) -> None:
        click.echo(inert(f"{source}: {failure.display[self.language]}"), err=True)


class JsonWriter(Writer):
    def report(self, report: Report, source: str) -> None:
        print(report_json(report, source), file=self.file, flush=True)

    def failure(self, failure: Failure, source: str) -> None:
        print(error_json(failure.cause, source), file=self.file, flush=True)


class ListingWriter(Writer):
    def __init__(self, file: TextIO, language: Language, narrowed: Filter) -> None:
        from rich.console import Console

        from klausel.render.listing import Listing

        super().__init__(file, language)
        self._console = Console(file=file)
        self._listing = Listing(language, bool(narrowed))

    def report(self, report: Report, source: str) -> None:
        from rich.console import Group

        self._console.print(Group(*self._listing.render(report, source)), width=MAX_WIDTH)


class CopyWriter(Writer):
    def report(self, report: Report, source: str) -> None:
        from klausel.render.names import REASONS
        from klausel.render.saved_copy import CopyRequest, saved_copy

        if not report.clauses:
            raise click.ClickException(inert(f"{source}: {REASONS[report.reason or Reason.EMPTY][self.language]}"))
        counts = [document.count for document in report.each_document()]
        where = "" if source == STANDARD_INPUT else source
        sources = tuple(Source("", where, "terms", sum(counts[:index]), count) for index, count in enumerate(counts))
        write_html(self.file, saved_copy(CopyRequest(report, sources, self.language)).html)


class CsvWriter(Writer):
    def __init__(self, file: TextIO, language: Language) -> None:
        from klausel.render.report_csv import BYTE_ORDER_MARK, CsvRows

        super().__init__(file, language)
        self._rows = CsvRows(language)
        _write_utf8(file, BYTE_ORDER_MARK * (not file.isatty()) + self._rows.header())

    def report(self, report: Report, source: str) -> None:
        _write_utf8(self.file, self._rows.report(report, source))

    def failure(self, failure: Failure, source: str) -> None:
        _write_utf8(self.file, self._rows.failure(failure.display[self.language], source))


def write_html(file: TextIO, html: str) -> None:
    _write_utf8(file, inert_html(html))


def _write_utf8(file: TextIO, text: str) -> None:
    """Whatever the console speaks."""
    file.buffer.write(text.encode(errors="replace"))
    file.buffer.flush()


def refuse_to_overwrite(output: Path | None, sources: Iterable[str]) -> None:
    if output and output.resolve() in (Path(source).resolve() for source in sources):
        raise click.UsageError(f"--output would overwrite the input {output}.")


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
    to_terminal = writer.file.isatty()
    for source, result in with_progress(results, count, lambda done: to_terminal or isinstance(done[1], Failure)):
        if isinstance(result, Failure):
            all_read = False
            writer.failure(result, source)
        else:
            writer.report(narrowed.apply(result), source)
    return all_read
