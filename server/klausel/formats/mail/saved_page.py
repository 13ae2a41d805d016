"""A page together with its frames and style sheets, as a browser saves them in one file (MHTML)."""

from urllib.parse import unquote

from klausel.formats.charsets import decode, decode_markup
from klausel.formats.html import Resources, tree_page
from klausel.formats.mail.mime import Part
from klausel.formats.page import Page
from klausel.formats.saved_copy import saved_copy_page
from klausel.limits import MAX_MAIL_DEPTH, UnsupportedFormatError


class SavedPage(Resources):
    """Each part is given out once, so that frames that hold each other end, and the work stays linear."""

    def __init__(self, related: Part) -> None:
        super().__init__()
        self._parts = {address: part for part in reversed(related.parts) for address in _addresses(part)}
        self._frames: set[Part] = set()
        self._sheets: set[Part] = set()
        self._depth = 0

    def read(self, part: Part) -> Page:
        self._frames.add(part)
        tree = self.frame_tree(decode_markup(part.content, part.declared))
        self._depth += 1
        try:
            return (self._depth == 1 and saved_copy_page(tree)) or tree_page(tree, self)
        finally:
            self._depth -= 1

    def frame(self, address: str) -> Page | None:
        part = self._parts.get(unquote(address))
        if part is None or part.get_content_type() != "text/html" or self._depth > MAX_MAIL_DEPTH:
            return None
        page = Page() if part in self._frames else self.read(part)
        # For a PDF in a frame, a browser saves only its viewer.
        return None if not page.blocks and b"application/pdf" in part.content else page

    def style_sheet(self, address: str) -> str | None:
        part = self._parts.get(unquote(address))
        if part is None or part in self._sheets:
            return None
        self._sheets.add(part)
        try:
            return decode(part.content, part.declared)
        except UnsupportedFormatError:
            return None


def _addresses(part: Part) -> list[str]:
    location, content_id = ("".join(str(part.get(name, "")).split()) for name in ("Content-Location", "Content-ID"))
    return [unquote(address) for address in (location, content_id and f"cid:{content_id.strip('<>')}") if address]
