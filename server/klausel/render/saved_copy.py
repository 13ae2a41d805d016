"""Keep a copy: the terms as read, as one printable HTML file that needs no script and no other file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from klausel.install.extension import extension_folder
from klausel.lang import LANGUAGES, Language
from klausel.limits import UnreadableInputError
from klausel.render.names import all_names
from klausel.report import Clause, Fact, Flag, Topic

T = TypeVar("T")

_JSON_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_SOURCE_KINDS = ("page", "pasted", "terms", "withdrawal", "shipping", "returns")
_TEMPLATES = Environment(
    loader=PackageLoader("klausel", "render/templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True, slots=True)
class _Source:
    title: str
    url: str
    kind: str
    clauses: range


def answer(body: object) -> str:
    """The file for `{"report", "sources", "language"}`, which are as in the extension's shared/types.js."""
    language = _language(body)
    report = _field(body, "report", dict)
    clauses = [_clause(record) for record in _field(report, "clauses", list)]
    if not clauses:
        raise UnreadableInputError("The report has no clauses, so there is nothing to keep.")
    facts = [_fact(record, clauses) for record in _field(report, "facts", list)]
    return _TEMPLATES.get_template("saved_copy.html").render(
        language=language,
        terms_language=_language(report) if report.get("language") else "",
        now=datetime.now().astimezone(),
        messages=_messages(language),
        names=all_names(),
        topic_names=_topic_names(language),
        sources=_sources(_field(body, "sources", list), len(clauses)),
        clauses=clauses,
        pieces=_marked_pieces(clauses, facts),
        facts={fact.id: fact for fact in facts},
        flags=_flags_by_kind(clauses),
    )


def _messages(language: Language) -> dict[str, str]:
    """The extension's own, so that the copy speaks as the sidebar does."""
    catalogue = (extension_folder() / "_locales" / language / "messages.json").read_text(encoding="utf-8")
    return {key: entry["message"] for key, entry in json.loads(catalogue).items()}


def _topic_names(language: Language) -> dict[str, str]:
    names = {}
    for topic in (topic for group in all_names()["groups"] for topic in group["topics"]):
        name = names[topic["id"]] = topic["name"][language]
        names |= {leaf["id"]: f"{name} › {leaf['name'][language]}" for leaf in topic["subtopics"]}
    return names


def _flags_by_kind(clauses: list[Clause]) -> dict[str, dict[int, Flag]]:
    by_kind: dict[str, dict[int, Flag]] = {}
    for index, clause in enumerate(clauses):
        for flag in clause.flags:
            by_kind.setdefault(flag.id, {}).setdefault(index, flag)
    return by_kind


def _marked_pieces(clauses: list[Clause], facts: list[Fact]) -> list[list[tuple[str, bool]]]:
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


def _field(record: object, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise UnreadableInputError(f'To keep a copy, "{name}" must be {_JSON_NAMES[kind]}.')
    return value


def _language(record: object) -> Language:
    for language in LANGUAGES:
        if language == _field(record, "language", str):
            return language
    raise UnreadableInputError('To keep a copy, "language" must be "de" or "en".')


def _span(record: object, text: str) -> tuple[int, int]:
    start, end = _field(record, "start", int), _field(record, "end", int)
    if not 0 <= start <= end <= len(text):
        raise UnreadableInputError('To keep a copy, "start" and "end" must lie within their clause.')
    return start, end


def _clause(record: Any) -> Clause:
    text = _field(record, "text", str)
    return Clause(
        heading=_field(record, "heading", str),
        text=text,
        part=_field(record, "part", str) if "part" in record else "",
        number=_field(record, "number", str),
        topics=tuple(Topic(_field(topic, "id", str), 1.0) for topic in _field(record, "topics", list)),
        group=_field(record, "group", str),
        unsure=_field(record, "unsure", bool),
        business_only=_field(record, "business_only", bool),
        flags=tuple(_flag(flag, text) for flag in _field(record, "flags", list)),
    )


def _flag(record: Any, text: str) -> Flag:
    start, end = _span(record, text)
    statute = None if record.get("statute") is None else _field(record, "statute", str)
    return Flag(_field(record, "id", str), _field(record, "reason", str), start, end, statute)


def _fact(record: Any, clauses: list[Clause]) -> Fact:
    index = _field(record, "clause", int)
    if not 0 <= index < len(clauses):
        raise UnreadableInputError('To keep a copy, a fact\'s "clause" must be one of the clauses.')
    display = {language: _field(_field(record, "display", dict), language, str) for language in LANGUAGES}
    conflicts = tuple(_fact(other, clauses) for other in _field(record, "conflicts", list))
    start, end = _span(record, clauses[index].text)
    return Fact(_field(record, "id", str), "", index, start, end, display, conflicts=conflicts)


def _sources(records: list[object], total: int) -> list[_Source]:
    sources = []
    done = 0
    for record in records:
        kind, first, count = _field(record, "kind", str), _field(record, "first", int), _field(record, "count", int)
        if kind not in _SOURCE_KINDS:
            raise UnreadableInputError(f'To keep a copy, "kind" must be one of {", ".join(_SOURCE_KINDS)}.')
        if first != done or count < 0:
            break
        done += count
        sources.append(_Source(_field(record, "title", str), _field(record, "url", str), kind, range(first, done)))
    if done != total or len(sources) != len(records):
        raise UnreadableInputError('To keep a copy, "sources" must cover the clauses once, in order.')
    return sources
