"""A page as every reader delivers it, whether it was HTML, PDF or plain text: a list of blocks."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple

from klausel.limits import MAX_BLOCKS, MAX_TEXT_CHARACTERS, InputTooLargeError
from klausel.report import Edit, Reason, Report, Unread

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufeff]")
_WINDOWS_SIGN = re.compile(r"[\x80-\x9f]")
_WORD = re.compile(r"\S{1,200}")
_COMBINING = re.compile(r"[\u0300-\u036f]")


def clean(text: str) -> str:
    """The text as a reader sees it: composed, single-spaced, without soft hyphens and other invisible marks."""
    # A text of more words is refused anyway, and millions of them would fill the memory first.
    text = " ".join(text.split(maxsplit=MAX_TEXT_CHARACTERS // 2))
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split(maxsplit=MAX_TEXT_CHARACTERS // 2))
    if unicodedata.is_normalized("NFC", text):
        return text
    # Word by word: composing takes quadratic time in a run of combining marks.
    return _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), text)


def with_windows_signs(text: str) -> str:
    """Windows-1252 has its dashes, quotation marks and "€" where Unicode has controls. Without one, "3–5" is "35"."""
    return _WINDOWS_SIGN.sub(lambda sign: sign[0].encode("latin-1").decode("cp1252", "ignore"), text)


def ink(text: str) -> str:
    """The characters of a clean text that positions count. Browsers and parsers disagree about all others."""
    return _COMBINING.sub("", text.replace(" ", "").replace("\n", ""))


class Zone(IntFlag):
    """What the markup around a block says it is. Evidence, never a verdict: shops put terms in all of these."""

    NAVIGATION = auto()
    HEADER = auto()
    FOOTER = auto()
    ASIDE = auto()
    COOKIE_BANNER = auto()
    FORM = auto()
    MAIN = auto()


FURNITURE = Zone.NAVIGATION | Zone.HEADER | Zone.FOOTER | Zone.ASIDE | Zone.COOKIE_BANNER


class Omission(StrEnum):
    """What a reader left out that may be a part of the terms."""

    HIDDEN = auto()  # sentences that nothing seems to show, and that copy none of the visible ones
    PICTURE = auto()  # that is all there is under a heading


class Cell(NamedTuple):
    heading: str  # of its column, if the table has any
    text: str


@dataclass(slots=True)  # not frozen, which would make it five times slower to build
class Block:
    """A paragraph, list item, heading or table row, or one line of a paragraph that is broken by hand."""

    text: str  # as `clean` leaves it, and not empty
    heading_level: int = 0  # 1 to 6 where the markup or the type size says "heading"
    bold: float = 0.0  # share of the text
    linked: float = 0.0  # share of the text that is a link or a button
    same_paragraph: bool = False  # only a single line break parts it from the block before
    marker: str = ""  # what a list draws before it: "3.", "b." or "•"
    list_depth: int = 0
    in_cell: bool = False
    zones: int = 0  # `Zone` flags
    parent: int = 0  # index into `Page.parents`
    cells: tuple[Cell, ...] = ()  # if it is a row of a table of data
    table: int = 0  # the same for all rows of one such table
    omission: Omission | None = None  # right beside it; it matters only if the block is one of the terms


@dataclass(frozen=True, slots=True)
class Page:
    blocks: tuple[Block, ...] = ()
    title: str = ""
    language: str = ""  # as declared, which is often wrong
    parents: tuple[int, ...] = (0,)  # the element tree: each element's parent; 0 is the root
    anchors: tuple[tuple[str, str], ...] = ()  # href and label of each link
    content_anchors: tuple[tuple[str, str], ...] = ()  # not a menu's; a frame's label is its heading
    unreadable: Reason | None = None
    unread: tuple[Unread, ...] = ()
    edits: tuple[Edit, ...] = ()  # where the source differs: place in the blocks' ink, characters left out, and added
    only_terms: bool = False  # each block is a heading, starts a clause, or is in the same paragraph as the last
    kept: tuple[Report, ...] = ()  # of a saved copy: each document, cut into clauses as it was then

    def __post_init__(self) -> None:
        if len(self.blocks) > MAX_BLOCKS:
            raise InputTooLargeError.because("too_many_paragraphs", limit=MAX_BLOCKS)
        if sum(len(block.text) for block in self.blocks) > MAX_TEXT_CHARACTERS:
            raise InputTooLargeError.because("too_many_characters", limit=MAX_TEXT_CHARACTERS)
