"""Which hidden text counts. What a click would show does; an old value, a tooltip or a second copy does not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from klausel.formats.copies import SeenText
from klausel.formats.html.flow import Context, Gap, Piece, Veil, name_words
from klausel.formats.html.tree import Element

_PANEL_WORDS = frozenset(
    "accordion answer body collapse collapsed collapsible content dialog drawer expandable faq lightbox modal "
    "offcanvas overlay pane panel popup region slide spoiler tab tabcontent tabpanel tabs toggle".split()
)
_REST_WORDS = frozenset("more readmore morecontent moretext truncated".split())  # the rest of a shortened text
_ASIDE_WORDS = frozenset("tooltip tooltiptext tip old outdated legacy".split())
_VARIANT_WORDS = frozenset("mobile desktop print".split())
_OPENER_WORDS = frozenset("accordion button collapsible question toggle toggler trigger".split())
_OPENER_ATTRIBUTES = frozenset("aria-expanded aria-controls onclick data-toggle data-bs-toggle".split())
_PANEL_ATTRIBUTES = frozenset("aria-labelledby aria-modal x-show popover".split())

_REACH = 60  # pieces and veils that are searched for a neighbour
_LONGEST_TITLE = 120  # characters
_DOCUMENT = 1_500  # characters; so much hidden text that copies nothing is a document of its own
_LEAST_COPY = 200  # characters; panels may well share a shorter answer
_DIGITS = re.compile(r"[\d.,\s]+")


@dataclass(frozen=True, slots=True)
class _Neighbour:
    """The visible text next to a veil, as far as its paragraph goes."""

    text: str
    context: Context  # of its nearest piece
    same_line: bool

    @property
    def is_prose(self) -> bool:
        if self.context.box.heading_level or self.text.endswith("?"):
            return False
        return len(self.text) > _LONGEST_TITLE or (self.text.endswith((".", "!")) and self.text.count(" ") > 2)

    @property
    def opens(self) -> bool:
        """Whether it is something to click on that stays on the page."""
        link, box = self.context.link, self.context.box.element
        if link:
            return link.attributes.get("href", "#").startswith(("#", "javascript:"))
        return not self.is_prose and any(map(_is_opener, filter(None, (box, box.parent))))


def _is_opener(element: Element) -> bool:
    is_marked = element.tag in ("summary", "dt") or not _OPENER_ATTRIBUTES.isdisjoint(element.attributes)
    return is_marked or not _OPENER_WORDS.isdisjoint(name_words(element))


def continues_line(veil: Veil) -> bool:
    return veil.look.is_faded or not _REST_WORDS.isdisjoint(name_words(veil.element))


class Veils:
    def __init__(self, pieces: Sequence[Piece], controlled_ids: set[str]) -> None:
        self._pieces = pieces
        self._controlled_ids = controlled_ids

    def judge(self, veils: Sequence[Veil]) -> None:
        """Sets `counts` on each."""
        texts = {veil: self._text(self._pieces[veil.start : veil.end]) for veil in veils if not veil.look.is_struck}
        verdicts = {veil: self._can_be_shown(veil, text) for veil, text in texts.items() if text}
        # The last panel of an accordion may have prose after it, like an old value. Its likes tell it apart.
        panel_kinds = {_kind(veil) for veil, verdict in verdicts.items() if verdict}
        for veil, text in texts.items():
            verdict = verdicts.get(veil, not veil.look.is_hidden or self._is_named_panel(veil))
            if (verdict or (verdict is None and _kind(veil) in panel_kinds)) and (not veil.outer or veil.outer.counts):
                veil.counts = not self._is_copy(veil, text)

    @staticmethod
    def _text(pieces: Iterable[Piece]) -> str:
        return "".join(piece if isinstance(piece, str) else " " for piece, _ in pieces).strip()

    def _can_be_shown(self, veil: Veil, text: str) -> bool | None:
        """None if it stands under a title, but so does the visible text after it."""
        element, words = veil.element, name_words(veil.element)
        if not _ASIDE_WORDS.isdisjoint(words) or veil.look.is_blank:
            return False
        if not _REST_WORDS.isdisjoint(words):
            return True
        before, after = self._neighbour(veil, -1), self._neighbour(veil, 1)
        beside = [neighbour for neighbour in (before, after) if neighbour]
        is_block = self._pieces[veil.start][0] is Gap.PARAGRAPH
        in_line = [near for near in beside if near.same_line and not near.opens]
        if after in in_line and (not is_block or (before in in_line and not after.text[0].isupper())):
            return False
        if self._is_named_panel(veil):
            return is_block or not in_line or text.endswith(".")
        if not _VARIANT_WORDS.isdisjoint(words) or any(
            _DIGITS.sub("", near.text) == _DIGITS.sub("", text) for near in beside
        ):
            return False
        if in_line and not is_block:  # only an answer after its question
            return not in_line[0].is_prose and text.endswith(".") and len(text) > 2 * len(in_line[0].text)
        is_heading = self._pieces[veil.start][1].box.heading_level and len(text) <= _LONGEST_TITLE
        if not veil.look.is_hidden or is_heading or len(text) > _DOCUMENT:
            return True
        if before and (before.opens or before.text.endswith("?")):
            return True
        if after and after.opens and not after.context.box.heading_level and _is_inside(after, element.parent):
            return True
        if element.tag in ("li", "tr", "td", "th") and any(_is_inside(near, element.parent) for near in beside):
            return False
        if before and before.is_prose:
            return False
        is_wrapped = before and _is_inside(before, element.parent) and not _is_inside(after, element.parent)
        return None if after and after.is_prose and not is_wrapped else True

    def _is_named_panel(self, veil: Veil) -> bool:
        element, attributes = veil.element, veil.element.attributes
        return (
            element.tag == "dialog"
            or bool(element.parent and element.parent.tag == "details")
            or attributes.get("hidden") == "until-found"
            or (attributes.get("id") or None) in self._controlled_ids
            or not _PANEL_ATTRIBUTES.isdisjoint(attributes)
            or not _PANEL_WORDS.isdisjoint(name_words(element))
        )

    def _neighbour(self, veil: Veil, step: int) -> _Neighbour | None:
        outer = veil.outer
        inside = range(outer.start, outer.end) if outer else range(len(self._pieces))
        index = veil.end if step > 0 else veil.start - 1
        texts: list[str] = []
        nearest, same_line = None, True
        for _ in range(_REACH):
            if index not in inside:
                break
            piece, context = self._pieces[index]
            if context.veil and context.veil is not outer:
                index = context.veil.end if step > 0 else context.veil.start - 1
                continue
            if isinstance(piece, str):
                texts.append(piece)
                nearest = nearest or (None if piece.isspace() else context)
            elif piece is not Gap.SPACE:
                if nearest:
                    break
                same_line = False
            index += step
        text = "".join(texts[::step]).strip()
        return _Neighbour(text[:1_000] if step > 0 else text[-1_000:], nearest, same_line) if nearest else None

    @cached_property
    def _shown(self) -> SeenText:
        shown = SeenText()
        shown.add(self._text(piece for piece in self._pieces if not piece[1].veil))
        return shown

    def _is_copy(self, veil: Veil, text: str) -> bool:
        """An old version shares most of its phrases with the new one. So do the panels for two countries."""
        is_panel = self._is_named_panel(veil) or not veil.look.is_hidden
        if len(text) < (_LEAST_COPY if is_panel else _LONGEST_TITLE / 2) or veil.outer:
            return False
        share = self._shown.share_of(text)
        if share >= 0.95 or (share >= 0.6 and not is_panel and len(text) > _DOCUMENT / 3):
            return True
        if len(text) > _DOCUMENT / 3:  # a page may hold its modal twice
            self._shown.add(text)
        return False


def _kind(veil: Veil) -> tuple[str, str]:
    return veil.element.tag, veil.element.attributes.get("class", "")


def _is_inside(neighbour: _Neighbour | None, element: Element | None) -> bool:
    box = neighbour and neighbour.context.box.element
    return bool(box and element and (box is element or element in box.ancestors()))
