"""Markdown, by way of HTML."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from klausel.formats.html import html_page
from klausel.formats.page import Page
from klausel.formats.text import WRAP_WIDTHS, split_lines, without_control_codes
from klausel.formats.wrapping import opens_item
from klausel.limits import MAX_MARKDOWN_MARKS, InputTooLargeError

_MARKS = "\n*[|`<~"  # each of these is slow to parse
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n){0,50}){1,50}---\n")
_FOOTNOTE_OR_ANCHOR = re.compile(r"\[\^[\w-]{1,20}\]:?| \{#[\w-]{1,80}\}$", re.MULTILINE)
_OWN_ASTERISK = re.compile(r"(?<=\()\*(?=\))|(?<=\w)\*(?=[a-z])(?!\w*\*)")  # "Delete as appropriate (*)", "Kund*in"

# Text that is indented is no program.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 50}).enable(["table", "strikethrough"]).disable("code")


def markdown_page(text: str) -> Page:
    text = _FRONT_MATTER.sub("", "\n".join(split_lines(without_control_codes(text).replace("\xa0", " "))) + "\n")
    if sum(map(text.count, _MARKS)) > MAX_MARKDOWN_MARKS:
        raise InputTooLargeError.because("too_many_elements", limit=MAX_MARKDOWN_MARKS)
    tokens = _MARKDOWN.parse(_OWN_ASTERISK.sub("&ast;", _FOOTNOTE_OR_ANCHOR.sub("", text)))
    for token in tokens:
        if token.type == "list_item_open" and token.info not in ("", "1"):
            token.attrSet("value", token.info)  # the number by which the author cites it
        breaks = (child for child in token.children or () if child.type in ("softbreak", "hardbreak"))
        for child, is_meant in zip(breaks, _meant_breaks(token.content.split("\n")), strict=False):
            child.type = "hardbreak" if is_meant else child.type
    return html_page(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _meant_breaks(lines: list[str]) -> Iterator[bool]:
    """Strictly, only a blank line ends a paragraph, but people who type a short line mean it to end there."""
    width = max(map(len, lines))
    for line, below in pairwise(lines):
        is_full = width in WRAP_WIDTHS and len(line) + len(below.partition(" ")[0]) >= max(0.85 * width, 40)
        yield not is_full or opens_item(line, below.lstrip("*_ ") or below) or (line[:2] == line[-2:] == "**")
