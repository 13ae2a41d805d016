"""A page as every reader delivers it, whether it was HTML, PDF or plain text: a list of blocks."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntFlag, auto

from klausel.limits import MAX_BLOCKS, MAX_TEXT_CHARACTERS, InputTooLargeError
from klausel.report import Reason

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufeff]")
_WORD = re.compile(r"\S{1,200}")
_COMBINING = re.compile(r"[\u0300-\u036f]")


def clean(text: str) -> str:
    """The text as a reader sees it: composed, single-spaced, without soft hyphens and other invisible marks."""
    # A text of more words is refused anyway, and millions of them would fill the memory first.
    text = " ".join(_INVISIBLE.sub("", text).split(maxsplit=MAX_TEXT_CHARACTERS // 2))
    if unicodedata.is_normalized("NFC", text):
        return text
    # Word by word: composing takes quadratic time in a run of combining marks.
    return _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), text)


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


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, list item, heading or table cell, or one line of it between `<br>`s."""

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


@dataclass(frozen=True, slots=True)
class Page:
    blocks: tuple[Block, ...] = ()
    title: str = ""
    language: str = ""  # as declared, which is often wrong
    parents: tuple[int, ...] = (0,)  # the element tree: each element's parent; 0 is the root
    anchors: tuple[tuple[str, str], ...] = ()  # href and label of each link
    unreadable: Reason | None = None

    def __post_init__(self) -> None:
        if len(self.blocks) > MAX_BLOCKS:
            raise InputTooLargeError(f"The text has more than {MAX_BLOCKS:,} paragraphs.")
        if sum(len(block.text) for block in self.blocks) > MAX_TEXT_CHARACTERS:
            raise InputTooLargeError(f"The text is longer than {MAX_TEXT_CHARACTERS:,} characters.")
