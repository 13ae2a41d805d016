"""Keep a copy: the terms as read, as one printable HTML file that needs no script and no other file."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from klausel.lang import Language, language_data
from klausel.limits import UnreadableInputError
from klausel.render.names import all_names
from klausel.report import Clause, Fact, Flag, LinkKind, Report

_TEMPLATES = Environment(
    loader=PackageLoader("klausel", "render/templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class CopySource(Struct, frozen=True):
    """One text that was read. Its clauses are `count` of the report's, from index `first`."""

    title: str
    url: str
    kind: Literal["page", "pasted"] | LinkKind
    first: int
    count: int


class CopyRequest(Struct, frozen=True):
    report: Report  # an answer of /v1/analyze
    sources: tuple[CopySource, ...]
    language: Language  # the shopper's


def render_copy(copy: CopyRequest) -> str:
    _check(copy)
    clauses, facts = copy.report.clauses, copy.report.facts
    return _TEMPLATES.get_template("saved_copy.html").render(
        language=copy.language,
        terms_language=copy.report.language or "",
        now=datetime.now().astimezone(),
        messages=language_data(copy.language, "saved_copy"),
        names=all_names(),
        topic_names=_topic_names(copy.language),
        sources=copy.sources,
        clauses=clauses,
        pieces=_marked_pieces(clauses, facts),
        facts={fact.id: fact for fact in facts},
        flags=_flags_by_kind(clauses),
    )


def _check(copy: CopyRequest) -> None:
    """What the types cannot say: that the parts fit each other."""
    clauses = copy.report.clauses
    if not clauses:
        raise UnreadableInputError("The report has no clauses, so there is nothing to keep.")
    places = [place for fact in copy.report.facts for place in (fact, *fact.conflicts)]
    if not all(0 <= place.clause < len(clauses) and copy.language in place.display for place in places):
        raise UnreadableInputError('To keep a copy, each fact needs a "clause" of the report and a "display".')
    marked: list[tuple[Fact | Flag, Clause]] = [(place, clauses[place.clause]) for place in places]
    marked += [(flag, clause) for clause in clauses for flag in clause.flags]
    if not all(0 <= mark.start <= mark.end <= len(clause.text) for mark, clause in marked):
        raise UnreadableInputError('To keep a copy, "start" and "end" must lie within their clause.')
    ends = [0, *accumulate(source.count for source in copy.sources)]
    if ends != sorted(ends) or ends != [*(source.first for source in copy.sources), len(clauses)]:
        raise UnreadableInputError('To keep a copy, "sources" must cover the clauses once, in order.')


def _topic_names(language: Language) -> dict[str, str]:
    names = {}
    for topic in (topic for group in all_names()["groups"] for topic in group["topics"]):
        name = names[topic["id"]] = topic["name"][language]
        names |= {leaf["id"]: f"{name} › {leaf['name'][language]}" for leaf in topic["subtopics"]}
    return names


def _flags_by_kind(clauses: Sequence[Clause]) -> dict[str, dict[int, Flag]]:
    by_kind: dict[str, dict[int, Flag]] = {}
    for index, clause in enumerate(clauses):
        for flag in clause.flags:
            by_kind.setdefault(flag.id, {}).setdefault(index, flag)
    return by_kind


def _marked_pieces(clauses: Sequence[Clause], facts: Sequence[Fact]) -> list[list[tuple[str, bool]]]:
    """Each clause's text in pieces, with whether a fact or a flag rests on the piece."""
    spans = [[(flag.start, flag.end) for flag in clause.flags] for clause in clauses]
    for fact in facts:
        for place in (fact, *fact.conflicts):
            spans[place.clause].append((place.start, place.end))
    return [list(_cut(clause.text, marked)) for clause, marked in zip(clauses, spans, strict=True)]


def _cut(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    done = 0
    for start, end in sorted(spans):
        if end > done:
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False
