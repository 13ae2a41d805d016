"""`klausel analyze --ask`"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from klausel.analysis import Models
from klausel.cli.batch import Failure
from klausel.cli.filters import Filter
from klausel.cli.writers import MAX_WIDTH, ListingWriter
from klausel.lang import Language
from klausel.questions import answered
from klausel.report import Report


def with_answers(
    results: Iterable[Report | Failure], questions: Sequence[str], narrowed: Filter, models: Models
) -> Iterator[Report | Failure]:
    """Only the clauses that pass the filter are asked, so that the matches point into those."""
    for result in results:
        yield result if isinstance(result, Failure) else answered(narrowed.apply(result), questions, models.questions)


class AnswerWriter(ListingWriter):
    """Lists the answers in place of the whole terms, among which they would scroll away."""

    def __init__(self, file: TextIO, language: Language, narrowed: Filter) -> None:
        from klausel.render.answers import AnswerListing

        super().__init__(file, language, narrowed)
        self._answers = AnswerListing(language, bool(narrowed))

    def report(self, report: Report, source: str) -> None:
        from rich.console import Group

        if report.clauses:
            self._console.print(Group(*self._answers.render(report, source)), width=MAX_WIDTH)
        else:
            super().report(report, source)
