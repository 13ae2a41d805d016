"""The visible text on either side of hidden text, which tells a closed panel from a leftover."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from klausel.formats.html.flow import name_words
from klausel.formats.html.pieces import Context, Gap, Piece, Veil
from klausel.formats.html.tree import Element
from klausel.formats.numbering import NUMBER
from klausel.lang import LANGUAGES, language_data

LONGEST_TITLE = 120  # characters

_REACH = 60  # pieces and veils that are searched
_LONGEST_LABEL = 30
_OPENER_WORDS = frozenset("accordion button collapsible question toggle toggler trigger".split())
_OPENER_ATTRIBUTES = frozenset("aria-expanded aria-controls onclick data-toggle data-bs-toggle".split())
_UNFOLD = re.compile(
    "|".join(word for language in LANGUAGES for word in language_data(language, "layout")["unfold_words"]),
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Neighbour:
    text: str  # as far as its line goes
    context: Context  # of its nearest piece
    same_line: bool
    is_bold: bool

    @property
    def is_prose(self) -> bool:
        if self.context.box.heading_level or self.text.endswith("?"):
            return False
        is_sentence = self.text.endswith((".", "!")) and self.text.count(" ") > 2 and not self.is_bold
        return is_sentence or len(self.text) > LONGEST_TITLE

    @property
    def starts_anew(self) -> bool:
        return self.text[0].isupper() or bool(NUMBER.match(self.text))

    @property
    def opens(self) -> bool:
        """Whether it is something to click on that stays on the page."""
        box = self.context.box.element
        if self.context.link:
            return stays_on_page(self.context.link)
        if len(self.text) <= _LONGEST_LABEL and not self.same_line and _UNFOLD.search(self.text):
            return True
        return not self.is_prose and any(map(_is_opener, filter(None, (box, box.parent))))

    def is_inside(self, element: Element | None) -> bool:
        box = self.context.box.element
        return element is not None and (box is element or element in box.ancestors())


def stays_on_page(link: Element) -> bool:
    return link.attributes.get("href", "#").startswith(("#", "javascript:"))


def _is_opener(element: Element) -> bool:
    is_marked = element.tag in ("summary", "dt") or not _OPENER_ATTRIBUTES.isdisjoint(element.attributes)
    return is_marked or not _OPENER_WORDS.isdisjoint(name_words(element))


def neighbour(pieces: Sequence[Piece], veil: Veil, step: int) -> Neighbour | None:
    """`step` is -1 for the one before it. Inside another veil, all that only this one hides counts as visible."""
    outer = veil.outer
    inside = range(outer.start, outer.end) if outer else range(len(pieces))
    index = veil.end if step > 0 else veil.start - 1
    texts: list[str] = []
    nearest, same_line, is_bold = None, True, True
    for _ in range(_REACH):
        if index not in inside:
            break
        piece, context = pieces[index]
        if context.veil and context.veil is not outer:
            if nearest and piece is Gap.PARAGRAPH:
                break
            index = context.veil.end if step > 0 else context.veil.start - 1
            continue
        if isinstance(piece, str):
            texts.append(piece[:1_000] if step > 0 else piece[-1_000:])
            if not piece.isspace():
                nearest, is_bold = nearest or context, is_bold and context.is_bold
        elif piece is not Gap.SPACE:
            if nearest:
                break
            same_line = False
        index += step
    return Neighbour("".join(texts[::step]).strip(), nearest, same_line, is_bold) if nearest else None
