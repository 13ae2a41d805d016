"""A report's answers for reading in a terminal. Page text is only ever put into `Text`, which knows no markup."""

from collections.abc import Iterator

from rich.text import Text

from klausel.lang import Language, language_data
from klausel.render.names import all_names
from klausel.render.terminal import inert
from klausel.report import Answer, Match, Report

_SHOWN = 3


class AnswerListing:
    def __init__(self, language: Language, filtered: bool) -> None:
        self._language = language
        self._words = language_data(language, "questions")
        self._not_said = self._words["not_said_filtered" if filtered else "not_said"]
        known = all_names()
        self._facts, self._flags = (
            {entry["id"]: entry["name"][language] for entry in known[part]} for part in ("facts", "flags")
        )

    def render(self, report: Report, source: str) -> Iterator[Text]:
        yield Text(inert(source), "bold underline")
        for answer in report.answers:
            yield Text(f"\n{inert(answer.question)}", "bold")
            yield from self._answer(answer, report)
        yield Text(f"\n{language_data(self._language, 'listing')['disclaimer']}\n", "dim")

    def _answer(self, answer: Answer, report: Report) -> Iterator[Text]:
        if not answer.sure:
            yield Text(self._not_said if answer.matches else self._words["nothing"], "italic")
        for fact in report.facts:
            if fact.id in answer.facts:
                yield Text.assemble(f"{self._facts[fact.id]}: ", (inert(fact.display[self._language]), "bold"))
        yield from (Text(f"! {self._flags[flag]}", "bold yellow") for flag in answer.flags)
        for match in answer.matches[:_SHOWN]:
            yield Text(f"→ {_place(match, report)}", "dim")
            yield Text(inert(report.clauses[match.clause].text[match.start : match.end]))
        if places := dict.fromkeys(_place(match, report) for match in answer.exact):
            yield Text(f"{self._words['places']}: {', '.join(places)}", "dim")


def _place(match: Match, report: Report) -> str:
    return inert(report.clauses[match.clause].citation) or f"#{match.clause + 1}"
