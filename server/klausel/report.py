"""What an analysis produces. Each stage returns the clauses it was given, with one more field filled in."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = ("de", "en")

Wording = dict[Language, str]
"""One message in each language: it is shown in the shopper's, which need not be that of the terms."""

FactValue = bool | int | float | str | tuple[str, ...]


class Reason(StrEnum):
    """Why a report has no clauses."""

    NOT_TERMS = "not_terms"
    OTHER_LANGUAGE = "other_language"
    EMPTY = "empty"
    SCANNED = "scanned"
    LOCKED = "locked"


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    score: float


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    type: str = "information"
    party: str = "none"
    score: float = 0.0
    label: str | None = None  # what the shopper is told; None unless the guess is reliable enough to show
    business_only: bool = False


@dataclass(frozen=True, slots=True)
class Flag:
    """A reason to look at the part of a clause from `start` to `end`."""

    id: str
    reason: str  # in the language of the terms; the taxonomy has it in both
    start: int
    end: int
    statute: str | None = None


@dataclass(frozen=True, slots=True)
class Clause:
    heading: str
    text: str  # its paragraphs and list items are separated by "\n"
    part: str = ""  # the heading above its heading, where sections are grouped
    number: str = ""  # what a reader would cite: "6.1"
    span: tuple[int, int] = (0, 0)  # its place in the page, counted in `klausel.formats.ink`
    sentences: tuple[Sentence, ...] = ()
    topics: tuple[Topic, ...] = ()  # best first
    group: str = "general"  # decides its colour
    unsure: bool = False
    business_only: bool = False
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True)
class Fact:
    """A value that clause number `clause` states from `start` to `end`."""

    id: str
    value: FactValue
    clause: int
    start: int
    end: int
    display: Wording
    unit: str | None = None
    conflicts: tuple["Fact", ...] = ()  # other places that state another value


@dataclass(frozen=True, slots=True)
class Link:
    """A link to a document that a shopper would want read."""

    href: str
    label: str
    kind: Literal["terms", "withdrawal", "shipping", "returns"]


@dataclass(frozen=True, slots=True)
class Report:
    is_terms: bool
    language: Language | None = None
    reason: Reason | None = None
    clauses: tuple[Clause, ...] = ()
    facts: tuple[Fact, ...] = ()
    links: tuple[Link, ...] = ()  # where the terms may be, when they are not here
