"""Klausel's own saved copy: the shop's words as they were cut then, without the notes around them."""

from klausel.formats.html.tree import TreeBuilder
from klausel.formats.page import Page
from klausel.formats.saved_copy import format_1, format_2
from klausel.limits import UnsupportedFormatError

FORMAT = "2"


def saved_copy_page(tree: TreeBuilder) -> Page | None:
    """None for any other page."""
    html = tree.root.child("html")
    if not html or not (body := html.child("body")):
        return None
    if (named := html.attributes.get("data-klausel-copy")) is None:
        return format_1.copy_page(body)
    if named != FORMAT:
        raise UnsupportedFormatError.because("newer_copy")
    return format_2.copy_page(body)
