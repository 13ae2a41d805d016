"""What a page's flow consists of: text and gaps, each with what the elements around it say of it."""

from enum import Enum, auto

from msgspec import Struct

from klausel.formats.html.looks import Look
from klausel.formats.html.tree import Element


class Gap(Enum):
    SPACE = auto()  # that a style makes
    LINE = auto()
    PARAGRAPH = auto()


class Veil(Struct, eq=False):
    """An element that is hidden or struck out, and so may not count."""

    element: Element
    look: Look
    outer: "Veil | None"
    depth: int
    start: int  # its pieces, by index
    end: int = 0
    counts: bool = False


class Table(Struct, eq=False):
    index: int
    rows: list[list[tuple[Element, "Veil | None"]]] = []  # the cells
    holds_table: bool = False


class Container(Struct, eq=False):
    """A block element, with what it hands down to the text inside it."""

    element: Element
    index: int = 0  # into `Flow.parents`
    zones: int = 0
    heading_level: int = 0
    list_depth: int = 0
    marker: list[str] = []  # of the list item; its first paragraph takes it
    table: Table | None = None
    cell: Element | None = None
    next_item: int = 1


class Context(Struct, eq=False):
    box: Container
    veil: Veil | None = None
    is_bold: bool = False
    keeps_lines: bool = False
    may_have_ground: bool = False  # against which white text shows
    link: Element | None = None  # or a button
    raised: Element | None = None


Piece = tuple[str | Gap | Element, Context]
"""An element stands for a frame or a large picture."""
