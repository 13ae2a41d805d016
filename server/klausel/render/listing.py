"""A report for reading in a terminal. Page text is only ever put into `Text`, which knows no markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType
from rich.text import Text

from klausel.classify.topics import taxonomy
from klausel.lang import Language, language_data
from klausel.render.names import all_names
from klausel.render.terminal import inert
from klausel.report import Clause, Fact, Flag, Reason, Report, Sentence

MAX_FLAG_KINDS = 5


class Listing:
    def __init__(self, language: Language, filtered: bool) -> None:
        self._language = language
        self._filtered = filtered
        self._words = language_data(language, "listing")
        known = all_names()
        self._reasons = known["reasons"]
        self._colours = {group["id"]: group["colour"] for group in known["groups"]}
        self._labels = self._by_id(known["labels"], "name")
        self._facts = self._by_id(known["facts"], "name")
        self._flags = self._by_id(known["flags"], "name")
        self._flag_reasons = self._by_id(known["flags"], "reason")
        self._topics = self._by_id(list(taxonomy.entries().values()), "name")

    def _by_id(self, entries: list[dict[str, Any]], field: str) -> dict[str, str]:
        return {entry["id"]: entry[field][self._language] for entry in entries}

    def render(self, report: Report, source: str) -> Iterator[RenderableType]:
        yield self._title(report, source)
        for part in report.unread:
            yield _Indented(Text(inert(f"! {part.display[self._language]}"), "bold red"), 0)
        if report.clauses:
            yield from self._at_a_glance(report)
            yield from self._worth_a_look(report.clauses)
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
        return Text.assemble((inert(source), "bold underline"), *((f" · {note}", "dim") for note in notes if note))

    def _why_none(self, report: Report) -> Iterator[Text]:
        cause = self._reasons[report.reason][self._language] if report.reason else self._words["no_match"]
        yield Text(f"{cause} {self._words['force_hint']}" if report.reason is Reason.NOT_TERMS else cause)
        if report.links:
            yield Text(self._words["links"])
            yield from (Text(inert(f"  {link.label}: {link.href}")) for link in report.links)

    def _at_a_glance(self, report: Report) -> Iterator[RenderableType]:
        if self._filtered and not report.facts:
            return
        yield self._section("facts")
        width = max(map(len, self._facts.values())) + 2
        for fact in report.facts:
            yield _Indented(Text(self._facts[fact.id].ljust(width)) + self._value(fact, report.clauses))
            for other in fact.conflicts:
                warning = Text.assemble((f"  {self._words['conflict']}".ljust(width), "yellow"))
                yield _Indented(warning + self._value(other, report.clauses))
        found = {fact.id for fact in report.facts}
        missing = [name for fact_id, name in self._facts.items() if fact_id not in found]
        if missing and not self._filtered:  # under a filter, a fact may well be in a clause that is left out
            yield _Indented(Text(f"{self._words['not_found']}: {', '.join(missing)}", "dim"))

    def _value(self, fact: Fact, clauses: Sequence[Clause]) -> Text:
        return Text.assemble((inert(fact.display[self._language]), "bold"), _pointer([fact.clause], clauses))

    def _worth_a_look(self, clauses: Sequence[Clause]) -> Iterator[RenderableType]:
        by_kind: dict[str, list[tuple[int, Flag]]] = {kind: [] for kind in self._flags}  # gravest first
        for index, clause in enumerate(clauses):
            for flag in clause.flags:
                by_kind.setdefault(flag.id, []).append((index, flag))
        kinds = [hits for hits in by_kind.values() if hits]
        if kinds:
            yield self._section("flags")
        for hits in kinds[:MAX_FLAG_KINDS]:
            flag = hits[0][1]
            yield _Indented(Text.assemble(self._flag_name(flag), _pointer([index for index, _ in hits], clauses)))
            yield _Indented(Text(self._flag_reason(flag)), 4)
        if len(kinds) > MAX_FLAG_KINDS:
            yield _Indented(Text(self._words["more_flags"].format(count=len(kinds) - MAX_FLAG_KINDS), "dim"))

    def _flag_name(self, flag: Flag) -> Text:
        return Text(f"! {self._flags.get(flag.id, flag.id)}", "bold yellow")

    def _flag_reason(self, flag: Flag) -> str:
        reason = self._flag_reasons.get(flag.id, flag.reason)
        return f"{reason} ({flag.statute})" if flag.statute else reason

    def _clauses(self, clauses: Sequence[Clause]) -> Iterator[RenderableType]:
        heading = None
        for index, clause in enumerate(clauses):
            if clause.heading != heading:
                heading = clause.heading
                yield Text(f"\n{inert(heading)}" if heading else "", "bold")
            yield _Indented(self._topic_line(clause, index))
            yield _Indented(self._body(clause), 4)
            for flag in {flag.id: flag for flag in clause.flags}.values():
                yield _Indented(Text.assemble(self._flag_name(flag), f": {self._flag_reason(flag)}"), 4)

    def _topic_line(self, clause: Clause, index: int) -> Text:
        names = " · ".join(self._topic_names(clause))
        notes = [self._words[note] for note in ("unsure", "business_only") if getattr(clause, note)]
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

    def _section(self, name: str) -> Text:
        return Text(f"\n{self._words[name].upper()}", "bold")


def _pointer(indices: Sequence[int], clauses: Sequence[Clause]) -> Text:
    """Where to look: the listing's own count, which always exists, and the shop's number if it has one."""
    places = (f"#{i + 1} ({clauses[i].number})" if clauses[i].number else f"#{i + 1}" for i in dict.fromkeys(indices))
    return Text(inert(f"  → {', '.join(places)}"), "dim")


@dataclass(frozen=True)
class _Indented:
    """Unlike rich's `Padding`, it leaves no spaces at the ends of lines."""

    text: Text
    indent: int = 2

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in self.text.wrap(console, options.max_width - self.indent):
            line.rstrip()
            yield Text(" " * self.indent) + line
