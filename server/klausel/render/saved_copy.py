"""Keep a copy: the terms as read, as one printable HTML file that needs no script and no other file."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from klausel.checkout.addresses import public_address
from klausel.formats.saved_copy import FORMAT
from klausel.formats.unread import unread_document
from klausel.lang import LANGUAGES, Language, in_every_language, language_data
from klausel.limits import UnreadableInputError
from klausel.render.copy_wording import DrawnLine, DrawnTable, marked_spans, wording
from klausel.render.html_page import render_page
from klausel.render.names import all_names, names_in, topic_name
from klausel.report import Clause, Document, Fact, Flag, Report, Source, SourceKind


class MissedDocument(Struct, frozen=True):
    """One that belongs to the terms, and could not be read."""

    title: str
    kind: SourceKind = "terms"


class CopyRequest(Struct, frozen=True):
    report: Report  # an answer of /v1/analyze or /v1/merge
    sources: tuple[Source, ...]
    language: Language  # the shopper's
    missed: tuple[MissedDocument, ...] = ()


class SavedCopy(Struct, frozen=True):
    html: str  # one self-contained, printable page
    saved: str  # the time that it states, in ISO 8601
    sources: tuple[Source, ...]  # with their addresses as it states them: without tokens, order numbers or folders


class _Article(NamedTuple):
    source: Source
    document: Document
    stored: str  # the document, for reading it back
    wording: Iterator[DrawnLine | DrawnTable]


def saved_copy(copy: CopyRequest) -> SavedCopy:
    _check(copy)
    report, language, now = copy.report, copy.language, datetime.now().astimezone()
    documents = _documents(copy)
    sources = tuple(map(_impersonal, copy.sources, documents))
    spans, saved = marked_spans(report), now.isoformat(timespec="seconds")
    words = language_data(language, "saved_copy")
    html = render_page(
        "saved_copy.html",
        format=FORMAT,
        language=language,
        saved=saved,
        now=now,
        words=words,
        listing=language_data(language, "listing"),
        names=all_names(),
        fact_names=names_in("facts", language),
        report=report,
        articles=[
            _Article(source, document, json.dumps(to_builtins(document)), wording(report, source, spans))
            for source, document in zip(sources, documents, strict=True)
        ],
        notes=list(_margin_notes(report.clauses, language)),
        flags=_flags_by_kind(report.clauses),
    )
    return SavedCopy(html, saved, sources)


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


def _documents(copy: CopyRequest) -> list[Document]:
    """One for each source. Of reports that a program joined by itself, nothing is known but what the whole says."""
    report = copy.report
    documents = list(report.each_document())
    if [document.count for document in documents] != [source.count for source in copy.sources]:
        documents = [Document(source.count, report.is_terms, report.language) for source in copy.sources]
        documents[0] = replace(documents[0], dated=report.dated, unread=report.unread)
    missed = (
        unread_document(dict.fromkeys(LANGUAGES, title) if title else in_every_language("saved_copy", "sources", kind))
        for title, kind in ((document.title, document.kind) for document in copy.missed)
    )
    documents[0] = replace(documents[0], unread=(*documents[0].unread, *missed))
    return [replace(document, language=document.language or copy.language) for document in documents]


def _impersonal(source: Source, document: Document) -> Source:
    """A page that is not terms may be titled "Order 4711"."""
    is_any_page = source.kind == "page" and not document.is_terms
    return replace(source, title="" if is_any_page else source.title, url=public_address(source.url).text)


def _margin_notes(clauses: Sequence[Clause], language: Language) -> Iterator[list[str]]:
    """For each clause. What holds for the one above it too is not said again."""
    words, flag_names = language_data(language, "saved_copy"), names_in("flags", language)
    above: list[str] = []
    for clause in clauses:
        notes = [topic_name(topic.id, language) for topic in clause.topics[:1]]
        notes += [words[note] for note in ("unsure", "business_only") if getattr(clause, note)]
        flags = dict.fromkeys(f"⚑ {flag_names.get(flag.id, flag.id)}" for flag in clause.flags)
        yield [*(notes if notes != above else ()), *flags]
        above = notes


def _flags_by_kind(clauses: Sequence[Clause]) -> dict[str, list[tuple[int, Flag]]]:
    by_kind: dict[str, dict[int, Flag]] = {}
    for index, clause in enumerate(clauses):
        for flag in clause.flags:
            by_kind.setdefault(flag.id, {}).setdefault(index, flag)
    return {kind: list(places.items()) for kind, places in by_kind.items()}
