"""What an analysis produces. Each stage returns the clauses it was given, with more fields filled in."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from klausel.lang import Language, Wording

FactValue = bool | int | float | str | tuple[str, ...]
Edit = tuple[int, int, int]
LinkKind = Literal["terms", "withdrawal", "returns", "shipping"]
SourceKind = Literal["page", "pasted"] | LinkKind


class Reason(StrEnum):
    """Why a report has no clauses."""

    NOT_TERMS = "not_terms"
    OTHER_LANGUAGE = "other_language"
    EMPTY = "empty"
    SCANNED = "scanned"
    LOCKED = "locked"
    LOGIN = "login"
    GONE = "gone"


class Topic(Struct, frozen=True):
    id: str
    score: float


class Sentence(Struct, frozen=True):
    start: int
    end: int
    type: str = "information"
    party: str = "none"
    score: float = 0.0
    label: str | None = None  # what the shopper is told; None unless the guess is reliable enough to show
    business_only: bool = False


class Flag(Struct, frozen=True):
    """A reason to look at the part of a clause from `start` to `end`."""

    id: str
    reason: str  # in the language of the terms
    start: int
    end: int
    statute: str | None = None
    display: Wording = {}  # the reason in each language; unlike the taxonomy's, it fits this clause and this law
    evidence: tuple[str, ...] = ()  # what raised it; only where that was asked for


class LayoutLine(Struct, frozen=True, omit_defaults=True):
    """How the shop set one line. A remark, such as a date, stands among the terms; a signpost only leads somewhere."""

    role: Literal["clause", "heading", "remark", "signpost"] = "clause"
    text: str = ""  # left out for a line of the clause, which is the next of the clause's own text
    marker: str = ""  # what a list draws before it
    level: int = 0  # a heading's rank where the page gave one; otherwise the depth in a list
    bold: bool = False
    cells: tuple[tuple[str, int, int], ...] = ()  # of a table's row: each one's column heading, start and end


class Clause(Struct, frozen=True):
    heading: str
    text: str  # its paragraphs and list items are separated by "\n"
    part: str = ""  # the heading above its heading, where sections are grouped
    number: str = ""  # "6.1"
    citation: str = ""  # its place as a reader would name it: the number, or else by its heading
    span: tuple[int, int] = (0, 0)  # its place in the page, counted in `klausel.formats.ink`
    edits: tuple[Edit, ...] = ()  # where the page differs: place in the text's ink, characters left out, and added
    sentences: tuple[Sentence, ...] = ()
    topics: tuple[Topic, ...] = ()  # best first
    group: str = "general"  # decides its colour
    unsure: bool = False
    business_only: bool = False
    residents_of: tuple[str, ...] = ()  # ISO codes or "EU", where it binds only those who live there
    flags: tuple[Flag, ...] = ()
    layout: tuple[LayoutLine, ...] = ()  # its lines, and the headings and remarks beside it; empty if all is plain

    def laid_out(self, layout: Sequence[LayoutLine]) -> Self:
        return replace(self, layout=tuple(layout) if any(line != LayoutLine() for line in layout) else ())


class Fact(Struct, frozen=True):
    """A value that clause number `clause` states from `start` to `end`."""

    id: str
    value: FactValue
    clause: int
    start: int
    end: int
    display: Wording
    unit: str | None = None
    limited: bool = False  # it holds only for some goods, customers or orders, so its sentence must be shown
    conflicts: tuple["Fact", ...] = ()  # other places that state another value
    evidence: tuple[str, ...] = ()  # what raised it; only where that was asked for


class FactGroup(Struct, frozen=True):
    """A matter that these terms are about, such as returns."""

    id: str
    missing: tuple[str, ...] = ()  # the facts that a shopper would expect of it, and that were not found


class Dated(Struct, frozen=True):
    """The shop's own words on the version of its terms."""

    text: str
    date: str | None  # ISO 8601, as exact as the text is: "2022-06"


class Unread(Struct, frozen=True):
    """A part of the input that was left out."""

    what: str  # "pages"
    detail: str  # "2–4"
    reason: str  # "scanned"
    display: Wording = {}  # all three as a sentence


class Match(Struct, frozen=True):
    clause: int
    start: int
    end: int


class Answer(Struct, frozen=True):
    question: str
    sure: bool  # otherwise the terms do not seem to say, and the matches are only the nearest passages
    matches: tuple[Match, ...] = ()  # best first
    exact: tuple[Match, ...] = ()  # every place where a single word or a quoted phrase stands, in the text's order
    facts: tuple[str, ...] = ()  # the ids of the key facts that answer it
    flags: tuple[str, ...] = ()  # and those of the flags


class Link(Struct, frozen=True):
    """A link to a document that a shopper would want read."""

    href: str
    label: str
    kind: LinkKind


class Document(Struct, frozen=True):
    """One of the texts of a report, with the next `count` of its clauses."""

    count: int
    is_terms: bool
    language: Language | None = None
    dated: Dated | None = None
    unread: tuple[Unread, ...] = ()


class Source(Struct, frozen=True):
    """Where a text was read. Its clauses are `count` of the report's, from index `first`."""

    title: str
    url: str
    kind: SourceKind
    first: int
    count: int


class Report(Struct, frozen=True):
    is_terms: bool
    language: Language | None = None
    reason: Reason | None = None
    dated: Dated | None = None
    unread: tuple[Unread, ...] = ()
    audience: Literal["consumers", "businesses"] = "consumers"
    clauses: tuple[Clause, ...] = ()
    facts: tuple[Fact, ...] = ()
    fact_groups: tuple[FactGroup, ...] = ()  # what matters most for this kind of purchase comes first
    answers: tuple[Answer, ...] = ()
    links: tuple[Link, ...] = ()  # where the terms may be, when they are not here
    onward: tuple[Link, ...] | None = None  # for a page with little or no text: what its content links to or frames
    documents: tuple[Document, ...] = ()  # only where several were joined

    def each_document(self) -> tuple[Document, ...]:
        return self.documents or (Document(len(self.clauses), self.is_terms, self.language, self.dated, self.unread),)
