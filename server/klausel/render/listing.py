"""A report for reading in a terminal. Page text is only ever put into `Text`, which knows no markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from klausel.classify.topics import taxonomy
from klausel.lang import Language, language_data
from klausel.render.indented import Indented
from klausel.render.names import all_names
from klausel.render.overview import Overview, evidence
from klausel.render.terminal import inert
from klausel.report import Clause, Reason, Report, Sentence


class Listing:
    def __init__(self, language: Language, filtered: bool) -> None:
        self._language = language
        self._overview = Overview(language, filtered)
        self._words = language_data(language, "listing")
        known = all_names()
        self._reasons = known["reasons"]
        self._colours = {group["id"]: group["colour"] for group in known["groups"]}
        self._labels = self._by_id(known["labels"])
        self._topics = self._by_id(list(taxonomy.entries().values()))

    def _by_id(self, entries: list[dict[str, Any]]) -> dict[str, str]:
        return {entry["id"]: entry["name"][self._language] for entry in entries}

    def render(self, report: Report, source: str) -> Iterator[RenderableType]:
        yield self._title(report, source)
        for part in report.unread:
            yield Indented(Text(inert(f"! {part.display[self._language]}"), "bold red"), 0)
        if report.clauses:
            if report.audience == "businesses":
                yield Indented(Text(f"! {self._words['for_businesses']}", "bold yellow"), 0)
            yield from self._overview.render(report)
            yield from self._clauses(report.clauses)
            yield Text(f"\n{self._words['disclaimer']}", "dim")
        else:
            yield from self._why_none(report)
        yield Text()

    def _title(self, report: Report, source: str) -> Text:
        notes = []
        if count := len(report.clauses):
            notes.append(self._words["clause" if count == 1 else "clauses"].format(count=count))
            notes.append(language_data(self._language, "language")["names"].get(report.language))
            notes.append(not report.is_terms and self._words["forced"])
            notes.append(report.dated and inert(report.dated.text))
        return Text.assemble((inert(source), "bold underline"), *((f" · {note}", "dim") for note in notes if note))

    def _why_none(self, report: Report) -> Iterator[Text]:
        cause = self._reasons[report.reason][self._language] if report.reason else self._words["no_match"]
        yield Text(f"{cause} {self._words['force_hint']}" if report.reason is Reason.NOT_TERMS else cause)
        if report.links:
            yield Text(self._words["links"])
            yield from (Text(inert(f"  {link.label}: {link.href}")) for link in report.links)

    def _clauses(self, clauses: Sequence[Clause]) -> Iterator[RenderableType]:
        heading = None
        for index, clause in enumerate(clauses):
            if clause.heading != heading:
                heading = clause.heading
                yield Text(f"\n{inert(heading)}" if heading else "", "bold")
            yield Indented(self._topic_line(clause, index))
            yield Indented(self._body(clause), 4)
            for flag in clause.flags:
                yield Indented(self._overview.flag_name(flag) + f": {self._overview.flag_reason(flag)}", 4)
                yield from evidence(flag.evidence)

    def _topic_line(self, clause: Clause, index: int) -> Text:
        names = " · ".join(self._topic_names(clause))
        notes = [self._words[note] for note in ("unsure", "business_only") if getattr(clause, note)]
        if clause.residents_of:
            notes.append(self._words["residents_of"].format(places=", ".join(clause.residents_of)))
        return Text.assemble(
            (inert(f"● {names}"), self._colours.get(clause.group, "")),
            *((f" ({note})", "italic") for note in notes),
            (f"  #{index + 1}", "dim"),
        )

    def _topic_names(self, clause: Clause) -> Iterator[str]:
        """Each topic once, with its subtopics. A user's own labels have no name but their id."""
        labels = [topic.id for topic in clause.topics]
        for topic in dict.fromkeys(map(taxonomy.topic_of, labels)):
            subtopics = ", ".join(self._topics.get(label, label) for label in labels if label.startswith(f"{topic}:"))
            yield " › ".join(filter(None, (self._topics.get(topic, topic), subtopics)))

    def _body(self, clause: Clause) -> Text:
        lines = [self._sentence(clause, sentence) for sentence in clause.sentences]
        return Text("\n").join(lines or [Text(inert(clause.text))])

    def _sentence(self, clause: Clause, sentence: Sentence) -> Text:
        tags = [self._labels.get(sentence.label or "")]
        if sentence.business_only and not clause.business_only:
            tags.append(self._words["business_only"])
        line = Text.assemble(
            *((f"[{tag}] ", "cyan") for tag in tags if tag), inert(clause.text[sentence.start : sentence.end])
        )
        if sentence.business_only or clause.business_only:
            line.stylize("dim")
        return line
