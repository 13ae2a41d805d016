"""A comparison for reading: in a terminal, or as one printable HTML file."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from klausel.classify.topics.taxonomy import group_of
from klausel.compare.comparison import Change, Comparison, FactChange
from klausel.lang import Language, language_data
from klausel.render.names import all_names, names_in, topic_name
from klausel.render.terminal import inert
from klausel.rules.facts.catalogue import FACT_TYPES

if TYPE_CHECKING:
    from rich.console import RenderableType

_MARKS = {"same": ("{}", ""), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}


class _Topic(NamedTuple):
    name: str
    group: str
    changes: list[Change]


class ComparisonView:
    """What both forms show. `sources` name the old and the new version."""

    def __init__(self, comparison: Comparison, sources: tuple[str, str], language: Language) -> None:
        self.comparison, self.language = comparison, language
        self.words = language_data(language, "compare")["words"]
        self.listing = language_data(language, "listing")
        self.fact_names = names_in("facts", language)
        self.versions = [
            (self.words[which], " · ".join([source, *([about.dated.text] if about.dated else [])]))
            for which, source, about in zip(("old", "new"), sources, (comparison.old, comparison.new), strict=True)
        ]
        self.topics = [
            _Topic(topic_name(topic, language), group_of(topic), list(changes))
            for topic, changes in groupby(comparison.changes, lambda change: change.topic)
        ]

    def sentences(self, fact: FactChange) -> list[tuple[str, str]]:
        """Those without which a value would mislead, each after the name of its version."""
        return [
            (self.words[which], stated.sentence)
            for which, values in (("old", fact.old), ("new", fact.new))
            for stated in values
            if stated.limited or FACT_TYPES[fact.id].quoted
        ]

    def html(self) -> str:
        from klausel.render.html_page import render_page

        return render_page("comparison.html", view=self, language=self.language, names=all_names())

    def listed(self) -> Iterator["RenderableType"]:
        """Page text is only ever put into `Text`, which knows no markup."""
        from rich.text import Text

        from klausel.render.indented import Indented

        def line(text: str, style: str = "", indent: int = 0) -> Indented:
            return Indented(Text(inert(text), style), indent)

        comparison, language = self.comparison, self.language
        yield from (line(f"{name}: {version}", "dim") for name, version in self.versions)
        yield line(f"\n{comparison.display[language]}", "bold")
        yield from (line(f"! {caveat[language]}", "bold red") for caveat in comparison.caveats)
        if comparison.facts:
            yield line(f"\n{self.words['facts'].upper()}", "bold")
        for fact in comparison.facts:
            yield line(f"{self.fact_names[fact.id]}: {fact.display[language]}", "bold", 2)
            yield from (line(f"{which}: “{sentence}”", "italic", 4) for which, sentence in self.sentences(fact))
        if comparison.flags:
            yield line(f"\n{self.listing['flags'].upper()}", "bold")
        for flag in comparison.flags:
            yield line(flag.display[language], "bold yellow", 2)
            yield line(f"“{flag.sentence}”", "italic", 4)
        for topic in self.topics:
            yield line(f"\n{topic.name.upper()}", "bold")
            for change in topic.changes:
                yield line(change.display[language], "underline", 2)
                marked = ((*_MARKS[piece.kind], piece.text) for piece in change.pieces)
                yield Indented(Text.assemble(*((form.format(inert(text)), style) for form, style, text in marked)), 4)
        if comparison.changes:
            yield line(f"\n{self.listing['disclaimer']}", "dim")
