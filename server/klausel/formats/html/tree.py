"""A parser's events as a light tree. Whether text counts can depend on what comes after it."""

import re
from collections.abc import Iterator, Mapping
from typing import Optional

from msgspec import Struct

from klausel.formats.page import with_windows_signs
from klausel.limits import MAX_ELEMENTS, MAX_HTML_DEPTH, InputTooLargeError

EMBEDS = {"iframe": "src", "frame": "src", "embed": "src", "object": "data"}

_NOT_TEXT = frozenset("script style noscript template svg iframe textarea select title".split())
_NOTED = frozenset("a html link meta br img".split()) | EMBEDS.keys()
_SHADOW_ROOT = frozenset({"shadowrootmode", "shadowmode", "shadowroot"})  # as browsers save one
_CONTROLS = ("aria-controls", "data-target", "data-bs-target")
_LONGEST_VALUE = 2_000  # characters of an attribute
_LARGE_PICTURE = 300  # pixels high
_REFRESH = re.compile(r"url ?= ?['\"]?([^'\"]+)", re.IGNORECASE)


class Element(Struct, eq=False):
    tag: str
    attributes: Mapping[str, str]
    parent: Optional["Element"] = None
    children: list["Element | str"] = []
    has_content: bool = False  # text, a line break, a frame or a large picture, at any depth
    has_own_text: bool = False

    def ancestors(self) -> Iterator["Element"]:
        element = self.parent
        while element:
            yield element
            element = element.parent

    def descendants(self) -> Iterator["Element | str"]:
        pending = self.children[::-1]
        while pending:
            yield (node := pending.pop())
            if isinstance(node, Element):
                pending += reversed(node.children)

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def child(self, tag: str) -> Optional["Element"]:
        return next((child for child in self.elements() if child.tag == tag), None)

    def text(self) -> str:
        return "".join(node for node in self.descendants() if isinstance(node, str))


class TreeBuilder:
    """The parser calls `start`, `data` and `end`, and ends every element that it starts."""

    def __init__(self, element_count: int = 0) -> None:
        self.root = self._current = Element("", {})
        self.title: list[str] = []
        self.language = ""
        self.is_computed = False  # a browser has written how each element looks into its `style`
        self.style_sheets: list[tuple[Mapping[str, str], list[str]]] = []  # of each <style> and <link>
        self.anchors: list[tuple[Element, str, list[str]]] = []  # each with its address and label
        self.element_count = element_count
        self._attribute_sets: dict[int, Mapping[str, str]] = {}
        self._depth = 0
        self._skipped: list[list[str] | None] = []  # the open elements that are not text, each with where it goes
        self._link: Element | None = None
        self._label: list[str] = []
        self._shadow_roots: list[tuple[Element, list[Element]]] = []  # the open ones, each with its slots
        self._hosts: dict[Element, tuple[Element, list[Element]]] = {}

    def words_in(self, *names: str) -> set[str]:
        """Those in the attributes of these names, on any element."""
        sets = self._attribute_sets.values()
        return set(
            " ".join(
                [attributes[name][:_LONGEST_VALUE] for name in names for attributes in sets if name in attributes]
            ).split()
        )

    def controlled_ids(self) -> set[str]:
        """Of what a button or a link opens."""
        targets = {address for _, address, _ in self.anchors if address.startswith("#")}
        return {target.removeprefix("#") for target in targets | self.words_in(*_CONTROLS)}

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.element_count += 1
        self._depth += 1
        if self.element_count > MAX_ELEMENTS:
            raise InputTooLargeError.because("too_many_elements", limit=MAX_ELEMENTS)
        if self._depth > MAX_HTML_DEPTH:
            raise InputTooLargeError.because("too_deep", limit=MAX_HTML_DEPTH)
        if self._skipped:
            self._skipped.append(None)
            return
        if tag == "textarea" and ("readonly" in attributes or "disabled" in attributes):
            tag = "pre"  # nobody typed that
        element = Element(tag, attributes, self._current)
        self._current.children.append(element)
        if tag in _NOTED:
            self._note(element)
        if attributes:
            self._attribute_sets[id(attributes)] = attributes  # the parser shares equal ones
        if tag == "template" and not _SHADOW_ROOT.isdisjoint(attributes):
            self._shadow_roots.append((element, []))
        elif tag in _NOT_TEXT or (attributes and attributes.get("contenteditable", "false") != "false"):
            self._skipped.append(self._collector(tag, attributes))
            return
        elif tag == "slot" and self._shadow_roots:
            self._shadow_roots[-1][1].append(element)
        self._current = element

    def _note(self, element: Element) -> None:
        tag, attributes = element.tag, element.attributes
        if tag == "a" and "href" in attributes:
            self._link, self._label = element, []
            self.anchors.append((element, attributes["href"], self._label))
        elif tag == "html":
            self.language = self.language or attributes.get("lang", "")
            self.is_computed |= "data-computed" in attributes
        elif tag == "link" and attributes.get("rel", "").lower() == "stylesheet" and not self._shadow_roots:
            self.style_sheets.append((attributes, []))
        elif tag == "meta" and attributes.get("http-equiv", "").lower() == "refresh":
            self.anchors += [(element, target, []) for target in _REFRESH.findall(attributes.get("content", ""))[:1]]
        elif tag == "img" and whole_number(attributes.get("height"), 0) >= _LARGE_PICTURE:
            _mark_content(element)
        elif tag == "br" or tag in EMBEDS:
            _mark_content(element)
            if address := attributes.get(EMBEDS.get(tag, "")):
                self.anchors.append((element, address, [attributes.get("title", "")]))

    def _collector(self, tag: str, attributes: Mapping[str, str]) -> list[str] | None:
        if tag == "style" and not self._shadow_roots:  # whose rules hold only inside them
            self.style_sheets.append((attributes, []))
            return self.style_sheets[-1][1]
        return self.title if tag == "title" else None

    def data(self, text: str) -> None:
        if self._skipped:
            if (collector := self._skipped[-1]) is not None:
                collector.append(text)
            return
        element = self._current
        if not (self.is_computed or text.isascii()):
            text = with_windows_signs(text)  # of a page that was once read as Latin-1
            text = _unmasked(element.attributes["data-cfemail"]) if "data-cfemail" in element.attributes else text
        if not element.has_own_text and not text.isspace():
            element.has_own_text = True
            _mark_content(element)
        element.children.append(text)
        if self._link:
            self._label.append(text)

    def end(self, _tag: str) -> None:
        self._depth -= 1
        if self._skipped:
            self._skipped.pop()
            return
        element = self._current
        self._current = element.parent or element
        if element is self._link:
            self._link = None
        if self._shadow_roots and element is self._shadow_roots[-1][0]:
            self._hosts[self._current] = self._shadow_roots.pop()
        elif element in self._hosts:
            _show_shadow_root(element, *self._hosts.pop(element))


def whole_number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 6 else default


def _unmasked(code: str) -> str:
    """Cloudflare writes "[email protected]" for a mail address, which its script puts back."""
    key, *masked = bytes.fromhex(found[0]) if (found := re.match(r"(?:[0-9a-f]{2}){2,200}", code)) else b"\0"
    return bytes(byte ^ key for byte in masked).decode(errors="replace")


def _mark_content(element: Element | None) -> None:
    while element and not element.has_content:
        element.has_content = True
        element = element.parent


def _show_shadow_root(host: Element, root: Element, slots: list[Element]) -> None:
    """A host shows its shadow root, and its own children only in that root's slots."""
    assigned: dict[str, list[Element | str]] = {}
    for child in host.children:
        if child is not root:
            assigned.setdefault("" if isinstance(child, str) else child.attributes.get("slot", ""), []).append(child)
    for slot in slots:
        children = assigned.pop(slot.attributes.get("name", ""), [])
        if any(child.strip() if isinstance(child, str) else child.has_content for child in children):
            slot.children = children
            _mark_content(slot)
    host.children = [root]
