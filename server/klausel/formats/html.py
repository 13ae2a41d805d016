"""HTML to blocks, in one pass over the parser's events. Hidden text counts: accordions and modals hold terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from klausel.formats.numbering import list_marker
from klausel.formats.page import Block, Page, Zone, clean
from klausel.formats.text import preformatted_page
from klausel.limits import MAX_BLOCKS, MAX_ELEMENTS, MAX_HTML_DEPTH, InputTooLargeError

_NOT_TEXT = frozenset("script style noscript template svg iframe textarea select title".split())
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big button cite code data del dfn em font i img input ins kbd label mark nobr picture q "
    "s samp slot small source span strike strong sub sup time tt u var wbr".split()
)
_EMBEDS = {"iframe": "src", "frame": "src", "embed": "src", "object": "data", "meta": "content"}
_REFRESH = re.compile(r"url ?= ?['\"]?([^'\"]+)", re.IGNORECASE)
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"summary": 4, "legend": 4}
_BOLD = frozenset({"b", "strong", "u", "th", "dt"})
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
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
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")
_LONGEST_NAMES = 100_000  # characters


@dataclass(slots=True)
class _Element:
    """An open block element, with what it hands down to the text inside it."""

    index: int = 0
    zones: int = 0
    heading_level: int = 0
    list_depth: int = 0
    in_cell: bool = False
    preformatted: bool = False
    list_style: str | None = None  # of an <ol>
    next_item: int = 1


class _Reader:
    """An lxml parser target."""

    def __init__(self, in_frame: bool) -> None:
        self.in_frame = in_frame
        self.blocks: list[Block] = []
        self.parents = [0]
        self.anchors: list[tuple[str, list[str]]] = []
        self.title: list[str] = []
        self.language = ""
        self.elements = [_Element()]
        self.open: list[tuple[bool, bool, list[str] | None]] = [(False, False, None)]  # is a block, bold, link label
        self.skipped: list[str] = []  # the open elements from the outermost that is not text
        self.pieces: list[str] = []
        self.bold = self.linked = self.seen = 0
        self.marker = ""
        self.same_paragraph = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.seen += 1
        if self.seen > MAX_ELEMENTS:
            raise InputTooLargeError.because("too_many_elements", limit=MAX_ELEMENTS)
        if len(self.open) + len(self.skipped) > MAX_HTML_DEPTH:
            raise InputTooLargeError.because("too_deep", limit=MAX_HTML_DEPTH)
        if tag in _EMBEDS and not self.skipped and (address := _embedded_address(tag, attributes)):
            self.anchors.append((address, [attributes.get("title", "")]))
        if tag == "iframe" and "srcdoc" in attributes and not (self.skipped or self.in_frame):
            self.end_block()
            self.adopt(html_page(attributes["srcdoc"], in_frame=True))
        if self.skipped or _is_not_text(tag, attributes):
            self.skipped.append(tag)
            return
        _, bold, label = self.open[-1]
        bold = bold or tag in _BOLD or ("style" in attributes and bool(_BOLD_STYLE.search(attributes["style"])))
        if tag == "button" or (tag == "a" and "href" in attributes):
            label = []
            if tag == "a":
                self.anchors.append((attributes["href"], label))
        is_block = tag not in _INLINE and tag != "br" and ":" not in tag  # Word's <o:p> is inline
        if is_block:
            self.end_block()
            self.elements.append(self.enter(tag, attributes))
        elif tag == "br":
            self.same_paragraph = self.end_block()
        self.open.append((is_block, bold, label))

    def enter(self, tag: str, attributes: Mapping[str, str]) -> _Element:
        outer = self.elements[-1]
        self.parents.append(outer.index)
        if tag == "html":
            self.language = attributes.get("lang", "")
        elif tag == "li" and outer.list_style is None:
            self.marker = "•"
        elif tag == "li" and outer.list_style is not None:
            number = _number(attributes.get("value"), outer.next_item)
            self.marker, outer.next_item = list_marker(number, outer.list_style), number + 1
        return _Element(
            index=len(self.parents) - 1,
            zones=outer.zones | _zones(tag, attributes),
            heading_level=_HEADING_LEVELS.get(tag, outer.heading_level),
            list_depth=outer.list_depth + (tag == "li"),
            in_cell=outer.in_cell or tag in ("td", "th"),
            preformatted=outer.preformatted or tag == "pre",
            list_style=attributes.get("type", "1") if tag == "ol" else None,
            next_item=_number(attributes.get("start"), 1) if tag == "ol" else 1,
        )

    def end(self, _tag: str) -> None:
        if self.skipped:
            self.skipped.pop()
        elif self.open.pop()[0]:
            self.end_block()
            self.elements.pop()

    def data(self, text: str) -> None:
        if self.skipped:
            if self.skipped == ["title"]:
                self.title.append(text)
            return
        if not self.pieces and text.isspace() and not self.elements[-1].preformatted:
            return  # the markup's indentation
        self.pieces.append(text)
        _, bold, label = self.open[-1]
        if bold:
            self.bold += len("".join(text.split()))
        if label is not None:
            self.linked += len("".join(text.split()))
            label.append(text)

    def end_block(self) -> bool:
        """Turns the text gathered so far into a block, and says whether there was any."""
        if not self.pieces:
            self.same_paragraph = False
            return False
        raw, element = "".join(self.pieces), self.elements[-1]
        text = clean(raw)
        if text and element.preformatted:
            self.adopt(preformatted_page(raw))
        elif text:
            size = len(text) - text.count(" ")
            self.blocks.append(
                Block(
                    text,
                    heading_level=element.heading_level,
                    bold=min(1.0, self.bold / size),
                    linked=min(1.0, self.linked / size),
                    same_paragraph=self.same_paragraph,
                    marker=self.marker,
                    list_depth=element.list_depth,
                    in_cell=element.in_cell,
                    zones=element.zones,
                    parent=element.index,
                )
            )
            self.marker = ""
        if len(self.blocks) > MAX_BLOCKS:
            raise InputTooLargeError.because("too_many_paragraphs", limit=MAX_BLOCKS)
        self.pieces, self.bold, self.linked, self.same_paragraph = [], 0, 0, False
        return bool(text)

    def adopt(self, page: Page) -> None:
        element = self.elements[-1]
        self.blocks += [
            replace(block, zones=block.zones | element.zones, parent=element.index) for block in page.blocks
        ]

    def close(self) -> Page:
        self.end_block()
        anchors = tuple((href, clean("".join(label))) for href, label in self.anchors)
        return Page(tuple(self.blocks), clean("".join(self.title)), self.language, tuple(self.parents), anchors)


def _is_not_text(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in _NOT_TEXT:
        return "shadowrootmode" not in attributes  # a saved shadow root is a <template> that browsers show
    return attributes.get("contenteditable", "false") != "false"


def _embedded_address(tag: str, attributes: Mapping[str, str]) -> str | None:
    """Where a page that is only a frame or a redirect has its text."""
    address = attributes.get(_EMBEDS[tag], "")
    if tag != "meta":
        return address
    target = _REFRESH.search(address)
    return target[1] if target and attributes.get("http-equiv", "").lower() == "refresh" else None


def _zones(tag: str, attributes: Mapping[str, str]) -> int:
    zones = _ZONE_WORDS.get(tag, 0)
    if attributes and tag not in ("html", "body"):  # whose classes describe the whole site: "has-sidebar"
        names = f"{attributes.get('id')} {attributes.get('class')} {attributes.get('role')}"
        for word in _NAME_PART.findall(names, endpos=_LONGEST_NAMES):
            zones |= _ZONE_WORDS.get(word.lower(), 0)
    return zones


def _number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 6 else default


def html_page(markup: str, in_frame: bool = False) -> Page:
    parser = etree.HTMLParser(target=_Reader(in_frame), encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    return etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
