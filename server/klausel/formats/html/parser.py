"""Markup to a tree builder's events. It is ours because no compiled parser runs both on a desktop and in Pyodide.

Tags are told from text as the HTML standard says. Unlike a browser's parser, it never moves text, such as out of a
table, since positions count characters in the order of the source.
"""

import re
from collections.abc import Mapping
from functools import cache
from html import unescape

from klausel.formats.html.nesting import OpenElements
from klausel.formats.html.tree import TreeBuilder
from klausel.limits import MAX_ELEMENTS, InputTooLargeError

_MOST_TAGS = 3 * MAX_ELEMENTS  # with end tags and comments
# Whatever is left open takes the rest of the markup, so that nothing is scanned twice.
_TEXT_AND_TAG = re.compile(
    r"""([^<]*+(?:<(?![a-zA-Z!?/])[^<]*+)*)
        (?: <(/?)([a-zA-Z][^\s/>]*+) ([^>=]*+(?:=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+)[^>=]*+)*+) (>?)
          | <!--(?:-?>|.*?(?:--!?>|\Z))
          | <[^>]*+>?
          | \Z )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ATTRIBUTE = re.compile(r"""([^\s/][^\s/=]*+)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""", re.ASCII)
_CLOSED_REFERENCE = re.compile(r"&#?\w{1,32};")  # in an address, "&copy=1" is no sign
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{20,}+;?")
_ESCAPED_TEXT = ("title", "textarea")
_ONLY_TEXT = frozenset(("script", "style", "iframe", "noembed", "noframes", "xmp", *_ESCAPED_TEXT))
_SCRIPT_MARK = re.compile(r"<!(?=--)|-->|</?script(?=[\s/>])", re.IGNORECASE)


def parse(markup: str, builder: TreeBuilder) -> None:
    markup = _cleaned(markup)
    elements, attributes_of, next_tag = OpenElements(builder), cache(_attributes), _TEXT_AND_TAG.match
    place = 0
    for _ in range(_MOST_TAGS):
        found = next_tag(markup, place)
        assert found
        text, is_end, tag, written, is_whole = found.groups()
        place = found.end()
        if text:
            elements.text(unescape(text) if "&" in text else text)
        if not is_whole:
            if place == len(markup):
                return elements.end_all()
            continue
        tag = tag.lower()
        if is_end:
            elements.end(tag)
            continue
        attributes, closes_itself = attributes_of(written)
        elements.start(tag, attributes, closes_itself)
        if tag in _ONLY_TEXT and not closes_itself:
            text = markup[place : (place := _end_of_text(markup, place, tag))]
            elements.text(unescape(text) if tag in _ESCAPED_TEXT else text)
    raise InputTooLargeError.because("too_many_elements", limit=MAX_ELEMENTS)


def _cleaned(markup: str) -> str:
    markup = markup.removeprefix("\ufeff").encode("utf-8", "replace").decode()
    if "\r" in markup:
        markup = markup.replace("\r\n", "\n").replace("\r", "\n")
    return _ENDLESS_NUMBER.sub("\ufffd", markup.replace("\0", "\ufffd"))


def _attributes(written: str) -> tuple[Mapping[str, str], bool]:
    """And whether the tag closes itself, as in XHTML. Of two attributes with one name, the first counts."""
    attributes: dict[str, str] = {}
    bare = ""
    for name, double, single, bare in _ATTRIBUTE.findall(written):
        value = double or single or bare
        if "&" in value:
            value = _CLOSED_REFERENCE.sub(lambda reference: unescape(reference[0]), value)
        attributes.setdefault(name.lower(), value)
    return attributes, written.endswith("/") and not bare.endswith("/")


@cache
def _end_tag(tag: str) -> re.Pattern[str]:
    return re.compile(rf"</(?i:{tag})[\s/>]")


def _end_of_text(markup: str, start: int, tag: str) -> int:
    found = _end_tag(tag).search(markup, start)
    end = found.start() if found else len(markup)
    return _end_of_old_script(markup, start) if tag == "script" and markup.find("<!--", start, end) >= 0 else end


def _end_of_old_script(markup: str, start: int) -> int:
    """One that hides in a comment may write another script, whose end tag is not its own."""
    depth = 0  # 1 in the comment, 2 in a script there
    for mark in _SCRIPT_MARK.finditer(markup, start):
        match mark[0].lower(), depth:
            case "</script", 0 | 1:
                return mark.start()
            case ("<!", 0) | ("</script", 2):
                depth = 1
            case "<script", 1:
                depth = 2
            case "-->", _:
                depth = 0
    return len(markup)
