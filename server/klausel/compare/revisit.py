"""On a later visit to a shop: which kept copy holds each document at hand, and what has changed since."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from klausel.analysis import Models, analyze
from klausel.checkout.addresses import Address, public_address
from klausel.checkout.merge import MAX_REPORTS
from klausel.compare import Comparison, compare_editions
from klausel.compare.alignment import aligned
from klausel.compare.documents import document_ranges, text_of, title_of
from klausel.compare.edition import Edition
from klausel.compare.findings import FindingsOfSide
from klausel.formats import read_html
from klausel.formats.copies import SeenText
from klausel.lang import Language
from klausel.report import Report, Source

MAX_COPIES = 10
# Shares of phrases that two documents have in common.
_AT_ONE_ADDRESS = 0.1
_WITHOUT_ADDRESS = 0.5
_AT_TWO_ADDRESSES = 0.8


class DigestedSource(Source, frozen=True):
    digest: str = ""  # of what was sent to be read: where it is the same, nothing has changed, whatever model read it


_Sources = Annotated[tuple[DigestedSource, ...], Meta(max_length=MAX_REPORTS)]


class KeptCopy(Struct, frozen=True):
    html: str  # both as /v1/copy gave them
    sources: _Sources


class RevisitRequest(Struct, frozen=True):
    copies: Annotated[tuple[KeptCopy, ...], Meta(max_length=MAX_COPIES)]  # the newest first
    report: Report
    sources: _Sources
    country: str | None = None  # the one that the report was made for


class Revisit(Struct, frozen=True):
    copy: int
    sources: tuple[int, ...]  # those of the request for which this is the newest copy
    comparison: Comparison  # of these documents alone


class Revisits(Struct, frozen=True):
    revisits: tuple[Revisit, ...]


class _Document:
    def __init__(self, report: Report, clauses: range, source: DigestedSource, language: Language | None) -> None:
        self.report, self.clauses, self.digest, self.language = report, clauses, source.digest, language
        self.address: Address = public_address(source.url)
        self.text, self.title = text_of(report, clauses), title_of(report, clauses)

    @cached_property
    def phrases(self) -> SeenText:
        (seen := SeenText()).add(self.text)
        return seen


class _Pair(NamedTuple):
    share: float
    old: _Document
    new: _Document


def revisits(request: RevisitRequest, models: Models) -> Revisits:
    waiting = dict(_documents(request.report, request.sources))
    found = []
    for number, copy in enumerate(request.copies):
        if not waiting:
            break
        kept = _without_missed(analyze(read_html(copy.html), models, country=request.country))
        if pairs := _pairs([document for _, document in _documents(kept, copy.sources)], waiting):
            found.append(Revisit(number, tuple(sorted(pairs)), _compared(list(pairs.values()))))
            waiting = {source: document for source, document in waiting.items() if source not in pairs}
    return Revisits(tuple(sorted(found, key=lambda revisit: revisit.sources)))


def _documents(report: Report, sources: tuple[DigestedSource, ...]) -> Iterator[tuple[int, _Document]]:
    parts = zip(sources, document_ranges(report), report.each_document(), strict=False)
    for number, (source, clauses, document) in enumerate(parts):
        if clauses:
            yield number, _Document(report, clauses, source, document.language)


def _without_missed(report: Report) -> Report:
    """That another document was missing then takes nothing from those that the copy has."""
    documents = (
        replace(document, unread=tuple(part for part in document.unread if part.what != "document"))
        for document in report.each_document()
    )
    return replace(report, documents=tuple(documents))


def _pairs(olds: list[_Document], news: dict[int, _Document]) -> dict[int, _Pair]:
    rivals = [
        (number, _Pair(min(old.phrases.share_of(new.text), new.phrases.share_of(old.text)), old, new))
        for number, new in news.items()
        for old in olds
        if old.language == new.language and _is_one_site(old.address.host, new.address.host)
    ]
    pairs: dict[int, _Pair] = {}
    for number, pair in sorted(rivals, key=lambda rival: -rival[1].share):
        if number not in pairs and all(pair.old is not other.old for other in pairs.values()) and _is_same(pair):
            pairs[number] = pair
    return pairs


def _is_one_site(one: str, other: str) -> bool:
    return bool(one) and (f".{one}".endswith(f".{other}") or f".{other}".endswith(f".{one}"))


def _is_same(pair: _Pair) -> bool:
    """The sellers of a marketplace share a host and often a template, so the text alone does not tell."""
    share, old, new = pair
    if old.address.page and old.address[1:] == new.address[1:]:
        return share >= _AT_ONE_ADDRESS or old.title == new.title
    if share < _WITHOUT_ADDRESS:
        return False
    sides = aligned(Edition(old.report, [old.clauses]), Edition(new.report, [new.clauses]))
    if not any(side.is_changed(word) for side in sides for word in range(len(side.partners))):
        return True
    sellers = [of.statement(fact).is_edited for of in map(FindingsOfSide, sides) for fact in of.facts["seller"]]
    if old.address.page and new.address.page:
        return share >= _AT_TWO_ADDRESSES and old.title == new.title and bool(sellers) and not any(sellers)
    return not any(sellers)


def _compared(pairs: list[_Pair]) -> Comparison:
    pairs.sort(key=lambda pair: pair.new.clauses.start)
    differing = [pair for pair in pairs if not pair.new.digest or pair.old.digest != pair.new.digest]
    new = Edition(pairs[0].new.report, [pair.new.clauses for pair in differing or pairs])
    old = Edition(pairs[0].old.report, [pair.old.clauses for pair in differing]) if differing else new
    return compare_editions(old, new)
