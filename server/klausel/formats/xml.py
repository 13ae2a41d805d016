"""An XML page. Its elements are paragraphs, unless they stand amid text or have the name of one in HTML."""

import re
from html import unescape
from xml.parsers import expat

from klausel.formats.html import tree_page
from klausel.formats.html.parser import parse
from klausel.formats.html.tree import TreeBuilder
from klausel.formats.page import Page
from klausel.limits import UnreadableInputError

_HEADINGS = frozenset("title heading headline titel ueberschrift überschrift".split())
_HTML = re.compile(r"</(?:p|div|li|h[1-6])>|<br ?/?>")


def xml_page(text: str) -> Page:
    tree = TreeBuilder()
    pending: list[str] = []

    def flush() -> None:
        if data := "".join(pending):
            # Feeds and the exports of shop software carry their HTML as text.
            parse(data, tree) if _HTML.search(data) else tree.data(data)
        pending.clear()

    def start(name: str, attributes: dict[str, str]) -> None:
        flush()
        tag = name.rpartition(":")[2].lower()
        tree.start("h2" if tag in _HEADINGS else tag, attributes)

    def end(name: str) -> None:
        flush()
        tree.end(name)

    def refuse(*_: object) -> None:
        raise expat.ExpatError  # a few entities of its own can make a small file huge

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.UseForeignDTD(True)  # so that HTML's entities are passed on, and no error
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, pending.append
    parser.SkippedEntityHandler = lambda name, _: pending.append(unescape(f"&{name};"))
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError:
        raise UnreadableInputError.because("damaged_xml") from None
    return tree_page(tree)
