"""Walks the tree into one run of pieces, in the order in which they are shown."""

import re
from collections.abc import Iterator
from functools import cache

from klausel.formats.html.looks import Look, Looks
from klausel.formats.html.pieces import Container, Context, Gap, Piece, Table, Veil
from klausel.formats.html.tree import EMBEDS, Element, whole_number
from klausel.formats.numbering import list_marker
from klausel.formats.page import FURNITURE, Zone
from klausel.formats.wrapping import opens_sentence

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 4, "legend": 4}
_TABLE_ROLES = {"table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td"}
_TABLE_ROLES |= {"columnheader": "th", "rowheader": "th"}
_ZONE_NAMES = {
    Zone.NAVIGATION: "nav navbar navigation menu breadcrumb breadcrumbs toc",
    Zone.HEADER: "header masthead topbar banner",
    Zone.FOOTER: "footer contentinfo copyright colophon",
    Zone.ASIDE: "aside sidebar complementary newsletter",
    Zone.COOKIE_BANNER: "cookie cookies consent cookiebar cookieconsent",
    Zone.FORM: "form",
    Zone.MAIN: "main article",
}
_ZONE_WORDS = {word: zone.value for zone, words in _ZONE_NAMES.items() for word in words.split()}
_STRESS = frozenset("b br em i strong u".split())
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")
_LONGEST_NAMES = 2_000  # characters
_NESTED_VEILS = 6  # each reads all text inside it once
_SPACED_WORDS = 6


def name_words(element: Element) -> list[str]:
    """The words in its id, classes and role."""
    return _words(_names(element))


def _names(element: Element) -> str:
    get = element.attributes.get
    return f"{get('id', '')} {get('class', '')} {get('role', '')}"


def _words(names: str) -> list[str]:
    return [word.lower() for word in _NAME_PART.findall(names, endpos=_LONGEST_NAMES)]


def table_part(element: Element) -> str:
    return _TABLE_ROLES.get(element.attributes.get("role", ""), element.tag)


class Flow:
    def __init__(self, root: Element, looks: Looks) -> None:
        self.pieces: list[Piece] = []
        self.veils: list[Veil] = []
        self.parents = [0]  # of each box
        self.aside: set[Element] = set()  # the links and frames that are hidden, or in a menu or a footer
        self._looks = looks
        self._zones = cache(_zones)
        # Each open element's children still to come, with the context and look that they have, and what ends it.
        start = Context(Container(root), may_have_ground=not looks.knows_grounds)
        opened: list[tuple[Iterator[Element | str], Context, Look, Gap | None]] = [
            (iter(root.children), start, looks.of(root), Gap.PARAGRAPH)
        ]
        closed_at = 0  # where the last element ended
        while opened:
            children, context, look, ending = opened[-1]
            for child in children:
                if isinstance(child, str):
                    if (
                        child[:1].isupper()
                        and closed_at == len(self.pieces) > 0
                        and _follows_title(child, self.pieces[-1])
                    ):
                        self.pieces.append((Gap.LINE, context))
                    if self._is_in_line() or context.keeps_lines or not child.isspace():
                        self.pieces.append((child, context))
                elif entered := self._enter(child, context, look):
                    opened.append(entered)
                    break
            else:
                opened.pop()
                if ending:
                    self.pieces.append((ending, context))
                closed_at = len(self.pieces)
                if context.veil:
                    context.veil.end = len(self.pieces)

    def _is_in_line(self) -> bool:
        """A gap under a veil may yet vanish."""
        return bool(self.pieces) and (self.pieces[-1][0] is not Gap.PARAGRAPH or self.pieces[-1][1].veil is not None)

    def _enter(
        self, element: Element, outer: Context, around: Look
    ) -> tuple[Iterator[Element | str], Context, Look, Gap | None] | None:
        tag = element.tag
        if not (element.has_content or self._is_in_line() or outer.box.table or tag == "li"):
            return None
        look = self._looks.of(element)
        if tag == "br":
            self.pieces.append((Gap.SPACE if look.is_hidden else Gap.LINE, outer))
            return None
        may_have_ground = outer.may_have_ground or look.has_ground
        if look.is_blank or (look.is_white and not may_have_ground):
            # Mails set these on wrappers, and another size or colour inside.
            look = look._replace(is_blank=all(map(_is_bare_text, element.children)))
        is_veiled = look.is_hidden or look.is_struck or look.is_faded or look.is_blank
        veil = self._veil(element, look, outer.veil) if is_veiled else outer.veil
        is_block = _is_block(element, look, around)
        is_link = tag == "button" or (tag == "a" and "href" in element.attributes)
        context = outer
        if is_block or is_link or is_veiled or look.is_bold or look.is_raised or look.keeps_lines or look.has_ground:
            context = Context(
                self._box(element, outer.box, veil) if is_block else outer.box,
                veil,
                outer.is_bold or look.is_bold,
                outer.keeps_lines or look.keeps_lines,
                may_have_ground,
                element if is_link else outer.link,
                outer.raised or (element if look.is_raised and not is_block else None),
            )
        if (is_link or tag in EMBEDS) and (veil or context.box.zones & FURNITURE):
            self.aside.add(element)
        is_spaced = around.spaces_children and not look.is_raised
        if is_block or is_spaced or look.space_before:
            self.pieces.append((Gap.PARAGRAPH if is_block else Gap.SPACE, context))
        if tag in EMBEDS or (tag == "img" and element.has_content and not self._is_in_line()):
            self.pieces.append((element, context))
        if not element.has_own_text and len(element.children) >= _SPACED_WORDS and _holds_bare_words(element):
            look = look._replace(spaces_children=True)
        ending = Gap.PARAGRAPH if is_block else Gap.SPACE if is_spaced or look.space_after else None
        return iter(element.children), context, look, ending

    def _veil(self, element: Element, look: Look, outer: Veil | None) -> Veil | None:
        depth = outer.depth + 1 if outer else 1
        if depth > _NESTED_VEILS:
            return outer
        self.veils.append(Veil(element, look, outer, depth, len(self.pieces)))
        return self.veils[-1]

    def _box(self, element: Element, outer: Container, veil: Veil | None) -> Container:
        tag, attributes = element.tag, element.attributes
        self.parents.append(outer.index)
        zones = outer.zones | _ZONE_WORDS.get(tag, 0)
        if attributes and tag not in ("html", "body"):  # whose classes describe the whole site: "has-sidebar"
            zones |= self._zones(_names(element))
        level = _HEADING_LEVELS.get(tag, outer.heading_level)
        box = Container(
            element, len(self.parents) - 1, zones, level, outer.list_depth, outer.marker, outer.table, outer.cell
        )
        part = table_part(element) if attributes else tag
        if tag == "ol":
            box.next_item = whole_number(attributes.get("start"), 1)
        elif tag == "li":
            box.list_depth += 1
            is_counted = outer.element.tag == "ol" and not (veil and veil.element is element and veil.look.is_hidden)
            box.marker = [_next_marker(element, outer) if is_counted else "•"]
        elif part == "table":
            box.table, box.cell = Table(box.index), None
            if outer.table:
                outer.table.holds_table = True
        elif part == "tr" and box.table:
            box.table.rows.append([])
        elif part in ("td", "th"):
            box.cell = element
            if box.table and box.table.rows:
                box.table.rows[-1].append((element, veil))
        return box


def _is_block(element: Element, look: Look, around: Look) -> bool:
    parent = element.parent
    if around.stacks_children:
        return not look.is_raised
    if look.is_block is None:  # a custom element, or any of an XML page
        return not (
            parent and (parent.has_own_text or parent.tag == "p" or around.is_block is False or around.spaces_children)
        )
    if look.is_block and around.lines_up_children and element.tag == "div":
        only = element.children[0] if len(element.children) == 1 else None
        return not (isinstance(only, str) and " " not in only.strip())
    return look.is_block


def _follows_title(text: str, before: Piece) -> bool:
    """As in "<b>Delivery</b>We ship", which a style sheet that we do not have sets on two lines."""
    title, context = before
    if not isinstance(title, str) or context.veil or not (title[-3:].isalpha() and title[-3:].islower()):
        return False
    return not title[0].islower() and (opens_sentence(text) or (context.is_bold and len(title) > 5))


def _is_bare_text(node: Element | str) -> bool:
    return isinstance(node, str) or (node.tag in _STRESS and not node.attributes and not node.elements())


def _holds_bare_words(element: Element) -> bool:
    """Words with no space between any two are spaced by a style sheet that we do not have."""
    letters = 0
    for child in element.children:
        word = child.children[0] if isinstance(child, Element) and len(child.children) == 1 else None
        if not isinstance(word, str) or " " in word or "\xa0" in word:
            return False
        letters += len(word)
    return letters >= 3 * len(element.children)


def _next_marker(item: Element, items: Container) -> str:
    number = whole_number(item.attributes.get("value"), items.next_item)
    items.next_item = number + 1
    return list_marker(number, items.element.attributes.get("type", "1"))


def _zones(names: str) -> int:
    return sum({_ZONE_WORDS.get(word, 0) for word in _words(names)})
