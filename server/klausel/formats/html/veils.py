"""Which hidden text counts. What a click or scrolling would show does; an old value, a tooltip or a copy does not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from klausel.formats.copies import SeenText, SeenWording
from klausel.formats.html.flow import name_words
from klausel.formats.html.neighbours import LONGEST_TITLE, Neighbour, neighbour, stays_on_page
from klausel.formats.html.pieces import Gap, Piece, Veil
from klausel.formats.page import clean
from klausel.formats.wrapping import holds_sentence

_PANEL_WORDS = frozenset(
    "accordion answer body collapse collapsed collapsible content dialog drawer expandable faq lightbox modal "
    "offcanvas overlay pane panel popup region slide spoiler tab tabcontent tabpanel tabs toggle "
    "animate animated aos elementor fade reveal wow".split()  # these are shown when the reader scrolls there
)
_PANEL_ATTRIBUTES = frozenset("aria-labelledby aria-modal x-show popover".split())
_REST_WORDS = frozenset("more readmore morecontent moretext truncated".split())  # the rest of a shortened text
_LEFTOVER_WORDS = frozenset("tooltip tooltiptext tip old outdated legacy".split())
_VARIANT_WORDS = frozenset("mobile desktop print".split())

_DOCUMENT = 1_500  # characters; so much hidden text that copies nothing is a document of its own
_SECTION = 500
_LEAST_COPY = 200  # panels may well share a shorter answer
_NUMBERS = re.compile(r"[\d.,\s]+")


def continues_line(veil: Veil) -> bool:
    return veil.look.is_faded or not _REST_WORDS.isdisjoint(name_words(veil.element))


class Veils:
    def __init__(self, pieces: Sequence[Piece], veils: Sequence[Veil], controlled_ids: set[str]) -> None:
        self._pieces = pieces
        self._controlled_ids = controlled_ids
        self._texts = {veil: _text(pieces[veil.start : veil.end]) for veil in veils if not veil.look.is_struck}
        self._lengths = self._run_lengths()
        self._doubtful: dict[Veil, Neighbour] = {}  # nothing shows that these are leftovers; with the text beside each

    def judge(self) -> None:
        """Sets `counts` on each."""
        verdicts = {veil: self._can_be_shown(veil, text) for veil, text in self._texts.items() if text}
        # The last panel of an accordion may have prose after it, like an old value. Its likes tell it apart.
        panel_kinds = {_kind(veil) for veil, verdict in verdicts.items() if verdict}
        for veil, text in self._texts.items():
            verdict = verdicts.get(veil, not veil.look.is_hidden or self._is_named_panel(veil))
            if (verdict or (verdict is None and _kind(veil) in panel_kinds)) and (not veil.outer or veil.outer.counts):
                veil.counts = not self._is_copy(veil, text)

    def boxes_beside_losses(self) -> Iterator[int]:
        """Where sentences do not count only because nothing seems to show them."""
        losses = [veil for veil in self._doubtful if not veil.counts and (not veil.outer or veil.outer.counts)]
        if losses := [veil for veil in losses if holds_sentence(clean(self._texts[veil][:_DOCUMENT]))]:
            read = SeenWording(_text(piece for piece in self._pieces if not piece[1].veil or piece[1].veil.counts))
            yield from (self._doubtful[veil].context.box.index for veil in losses if read.lacks(self._texts[veil]))

    def _run_lengths(self) -> dict[Veil, int]:
        """For each, the characters of all that are hidden beside it with nothing visible between them."""
        runs: list[list[Veil]] = []
        open_runs: dict[Veil | None, list[Veil]] = {}
        for veil in self._texts:
            run = open_runs.get(veil.outer)
            if not run or _text(self._pieces[run[-1].end : veil.start]):
                runs.append(run := [])
                open_runs[veil.outer] = run
            run.append(veil)
        totals = [sum(len(self._texts[veil]) for veil in run) for run in runs]
        return {veil: total for run, total in zip(runs, totals, strict=True) for veil in run}

    def _can_be_shown(self, veil: Veil, text: str) -> bool | None:
        """None if it stands under a title, but so does the visible text after it."""
        words = name_words(veil.element)
        before, after = (neighbour(self._pieces, veil, step) for step in (-1, 1))
        beside = [near for near in (before, after) if near]
        if beside and not _LEFTOVER_WORDS.isdisjoint(words):
            return False
        if veil.look.is_blank and self._blank_length > self._shown_length:
            return True  # so a style that we do not know shows it
        if not veil.look.is_blank and (not beside or not _REST_WORDS.isdisjoint(words)):
            return True
        is_block = self._pieces[veil.start][0] is Gap.PARAGRAPH
        in_line = [near for near in beside if near.same_line and not near.opens]
        if after and after in in_line and not after.starts_anew and (not is_block or before in in_line):
            return False
        if beside:
            self._doubtful[veil] = next(
                (near for near in beside[::-1] if near.is_inside(veil.element.parent)), beside[-1]
            )
        if veil.look.is_blank or (after in in_line and not is_block):
            return False
        if self._is_named_panel(veil):
            return is_block or not in_line or text.endswith(".")
        has_other_numbers = any(_NUMBERS.sub("", near.text) == _NUMBERS.sub("", text) for near in beside)
        if has_other_numbers or not _VARIANT_WORDS.isdisjoint(words):
            return False
        if in_line and not is_block:  # only an answer after its question
            return not in_line[0].is_prose and text.endswith(".") and len(text) > 2 * len(in_line[0].text)
        is_document = self._lengths[veil] > min(_DOCUMENT, max(_SECTION, 2 * self._shown_length))
        if not veil.look.is_hidden or is_document or self._is_section(veil, text):
            return True
        return _has_opener(veil, before, after)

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

    def _is_section(self, veil: Veil, text: str) -> bool:
        """A heading for screen readers, or a tab: a section that no visible one replaces, on a page with buttons."""
        inside = self._pieces[veil.start : veil.end]
        first, context = next((piece.strip(), at) for piece, at in inside if isinstance(piece, str) and piece.strip())
        if not context.box.heading_level or first in self._shown_headings:
            return False
        return first == text or self._has_buttons

    @cached_property
    def _shown_headings(self) -> set[str]:
        return {
            piece.strip()
            for piece, at in self._pieces
            if at.box.heading_level and not at.veil and isinstance(piece, str)
        }

    @cached_property
    def _has_buttons(self) -> bool:
        return any(context.link and stays_on_page(context.link) for _, context in self._pieces)

    @cached_property
    def _shown_length(self) -> int:
        return sum(len(piece.strip()) for piece, at in self._pieces if not at.veil and isinstance(piece, str))

    @cached_property
    def _blank_length(self) -> int:
        return sum(len(text) for veil, text in self._texts.items() if veil.look.is_blank)

    @cached_property
    def _shown(self) -> SeenText:
        shown = SeenText()
        shown.add(_text(piece for piece in self._pieces if not piece[1].veil))
        return shown

    def _is_copy(self, veil: Veil, text: str) -> bool:
        """An old version shares most of its phrases with the new one. But so do the panels for two countries."""
        is_panel = self._is_named_panel(veil) or not veil.look.is_hidden
        if len(text) < (_LEAST_COPY if is_panel else LONGEST_TITLE / 2) or veil.outer:
            return False
        share = self._shown.share_of(text)
        if share >= 0.95 or (share >= 0.6 and not is_panel and self._lengths[veil] > _SECTION):
            return True
        if len(text) > _SECTION:  # a page may hold its modal twice
            self._shown.add(text)
        return False


def _has_opener(veil: Veil, before: Neighbour | None, after: Neighbour | None) -> bool | None:
    """Whether a title or a button beside it could be what opens it."""
    parent = veil.element.parent
    is_after_sibling = bool(before and before.is_inside(parent))
    is_before_sibling = bool(after and after.is_inside(parent))
    if before and (before.opens or before.text.endswith("?")):
        return True
    if after and after.opens and is_before_sibling and not after.context.box.heading_level:
        return True
    if veil.element.tag in ("li", "tr", "td", "th") and (is_after_sibling or is_before_sibling):
        return False
    if before and (before.is_prose or (veil.element.tag == "p" and _ends_list_or_table(before, veil))):
        return False
    return None if after and after.is_prose and (is_before_sibling or not is_after_sibling) else True


def _ends_list_or_table(before: Neighbour, veil: Veil) -> bool:
    """The last item or cell above a paragraph is short, but no title."""
    box = before.context.box.element
    holder = next((element for element in (box, *box.ancestors()) if element.tag in ("ul", "ol", "table")), None)
    return holder is not None and holder.parent is veil.element.parent


def _text(pieces: Iterable[Piece]) -> str:
    return "".join(piece if isinstance(piece, str) else " " for piece, _ in pieces).strip()


def _kind(veil: Veil) -> tuple[str, str]:
    return veil.element.tag, veil.element.attributes.get("class", "")
