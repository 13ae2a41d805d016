"""The top of the terminal's listing: the key facts by group, and what is worth a look."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from klausel.lang import Language, language_data
from klausel.render.indented import Indented
from klausel.render.names import all_names
from klausel.render.terminal import inert
from klausel.report import Clause, Fact, Flag, Report

_FLAGS_IN_FULL = 3  # kinds; the others are only named


class Overview:
    def __init__(self, language: Language, filtered: bool) -> None:
        self._language, self._filtered = language, filtered
        self._words = language_data(language, "listing")
        names = all_names()
        self._facts, self._groups, self._flags = (
            {entry["id"]: entry for entry in names[part]} for part in ("facts", "fact_groups", "flags")
        )
        self._width = max(len(fact["name"][language]) for fact in self._facts.values()) + 2

    def render(self, report: Report) -> Iterator[RenderableType]:
        if facts := list(self._at_a_glance(report)):
            yield from (self._section("facts"), *facts)
        if flags := list(self._worth_a_look(report.clauses)):
            yield from (self._section("flags"), *flags)

    def flag_name(self, flag: Flag) -> Text:
        return Text(f"! {self._flags[flag.id]['name'][self._language]}", "bold yellow")

    def flag_reason(self, flag: Flag) -> str:
        reason = flag.display.get(self._language, flag.reason)
        return f"{reason} ({flag.statute})" if flag.statute else reason

    def _at_a_glance(self, report: Report) -> Iterator[RenderableType]:
        for group in report.fact_groups:
            facts = [fact for fact in report.facts if self._facts[fact.id]["group"] == group.id]
            # Under a filter, a fact may well be in a clause that is left out.
            missing = [] if self._filtered else [self._facts[each]["name"][self._language] for each in group.missing]
            if facts or missing:
                yield Indented(Text(self._groups[group.id]["name"][self._language], "underline"))
            for fact in facts:
                yield from self._fact(self._facts[fact.id]["name"][self._language], fact, report.clauses)
                for other in fact.conflicts:
                    yield from self._fact(f"  {self._words['conflict']}", other, report.clauses)
            if missing:
                yield Indented(Text(f"{self._words['not_found']}: {', '.join(missing)}", "dim"), 4)

    def _fact(self, name: str, fact: Fact, clauses: Sequence[Clause]) -> Iterator[RenderableType]:
        value = (inert(fact.display[self._language]), "bold")
        note = f", {self._words['limited']}" if fact.limited else ""
        yield Indented(Text.assemble(name.ljust(self._width), value, note, _pointer([fact.clause], clauses)), 4)
        if fact.limited or fact.evidence or self._facts[fact.id].get("quoted"):
            sentence = " ".join(clauses[fact.clause].text[fact.start : fact.end].split())
            yield Indented(Text(inert(f"“{sentence}”"), "italic"), 6)
        yield from evidence(fact.evidence)

    def _worth_a_look(self, clauses: Sequence[Clause]) -> Iterator[RenderableType]:
        by_kind: dict[str, dict[int, Flag]] = {kind: {} for kind in self._flags}  # gravest first
        for index, clause in enumerate(clauses):
            for flag in clause.flags:
                by_kind[flag.id][index] = flag
        for rank, places in enumerate(filter(None, by_kind.values())):
            flag = next(iter(places.values()))
            yield Indented(self.flag_name(flag) + _pointer(places, clauses))
            if rank < _FLAGS_IN_FULL:
                yield Indented(Text(self.flag_reason(flag)), 4)

    def _section(self, name: str) -> Text:
        return Text(f"\n{self._words[name].upper()}", "bold")


def evidence(lines: Sequence[str]) -> Iterator[RenderableType]:
    if lines:
        yield Indented(Text(inert(" · ".join(lines)), "dim"), 6)


def _pointer(indices: Iterable[int], clauses: Sequence[Clause]) -> Text:
    """Where to look: the listing's own count, and the place as a reader would cite it."""
    places = (f"#{i + 1} ({clauses[i].citation})" if clauses[i].citation else f"#{i + 1}" for i in indices)
    return Text(inert(f"  → {', '.join(places)}"), "dim")
