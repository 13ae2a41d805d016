"""A saved mail with its attachments and the mails that it passes on, or a page that was saved as a single file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from klausel.formats.copies import SeenText
from klausel.formats.letters import is_personal, names_terms, start_of_terms, without_letter
from klausel.formats.mail.mime import Part, parse_mime
from klausel.formats.mail.saved_page import SavedPage
from klausel.formats.media_types import MediaType, media_type_of
from klausel.formats.page import Page
from klausel.formats.unread import unread_attachment, unread_ending, within_attachment
from klausel.lang import in_every_language
from klausel.limits import MAX_ATTACHMENTS, InputTooLargeError, UnreadableInputError, UnsupportedFormatError

_NO_DOCUMENTS = ("signature", "pgp-keys", "vcard", "calendar", "/ics", "/css", "pkpass", "delivery-status", "font")
_SMALL_PICTURE = 20_000  # bytes; a logo

ReadFile = Callable[[bytes, MediaType, str], Page]


@dataclass(frozen=True)
class _Document:
    page: Page
    name: str | None = None  # of an attachment

    @property
    def is_titled(self) -> bool:
        return bool(self.page.blocks and names_terms(self.name or "")) or start_of_terms(self.page.blocks) is not None


def mail_page(content: bytes, read_file: ReadFile) -> Page:
    message = parse_mime(content)
    documents = list(_Mail(read_file).documents(message))
    if not documents:
        raise UnreadableInputError.because("empty_mail")
    page = documents[0].page if _is_saved_page(message) else _terms_among(documents)
    return replace(page, unread=(*page.unread, unread_ending())) if message.is_cut_short else page


def _is_saved_page(message: Part) -> bool:
    return "To" not in message and any("Content-Location" in part for part in (message, *message.parts[:1]))


class _Mail:
    def __init__(self, read_file: ReadFile) -> None:
        self._read_file = read_file
        self._files = 0

    def documents(self, part: Part) -> Iterator[_Document]:
        kind, inner = part.get_content_type(), part.parts
        if kind == "multipart/alternative" and inner:
            plain, *richer = (list(self.documents(choice)) for choice in dict.fromkeys((inner[0], inner[-1])))
            # The richer form may be no more than "View this mail in your browser".
            yield from richer[0] if richer and 2 * _length(richer[0]) >= _length(plain) else plain
        elif kind == "multipart/related" and inner and inner[0].get_content_type() == MediaType.HTML:
            yield _Document(SavedPage(part).read(inner[0]))
            files = (other for other in inner[1:] if other.name and "Content-Location" not in other)
            yield from (document for file in files for document in self.documents(file))
        elif inner:
            yield from (document for child in inner for document in self.documents(child))
        elif part.content.strip() and not _is_trimming(part):
            yield from self._file(part)

    def _file(self, part: Part) -> Iterator[_Document]:
        self._files += 1
        if self._files > MAX_ATTACHMENTS:
            raise InputTooLargeError.because("too_many_attachments", limit=MAX_ATTACHMENTS)
        content, name = part.content, part.name
        if not name and part.get_content_type() in (MediaType.HTML, MediaType.TEXT):
            yield _Document(self._read_file(content, MediaType(part.get_content_type()), part.declared))
            return
        name = name or part.get_content_type()
        try:
            media_type = media_type_of(content, part.declared, name)
            if media_type is not MediaType.MAIL:
                yield _attachment(self._read_file(content, media_type, part.declared), name)
                return
        except UnreadableInputError as error:
            reason = {InputTooLargeError: "too_large", UnsupportedFormatError: "unsupported"}.get(
                type(error), "damaged"
            )
            yield _Document(Page(unread=(unread_attachment(name, reason, error.display),)), name)
            return
        yield from self.documents(parse_mime(content, part))


def _is_trimming(part: Part) -> bool:
    if part.get_content_maintype() == "image":
        return ("Content-ID" in part and part.get_content_disposition() != "attachment") or (
            len(part.content) < _SMALL_PICTURE and not names_terms(part.name)
        )
    return any(name in part.get_content_type() for name in _NO_DOCUMENTS)


def _attachment(page: Page, name: str) -> _Document:
    unread = [within_attachment(part, name) for part in page.unread]
    if page.unreadable:
        unread = [unread_attachment(name, page.unreadable.value, in_every_language("reasons", page.unreadable))]
    return _Document(replace(page, unread=tuple(unread)), name)


def _length(documents: Sequence[_Document]) -> int:
    return sum(len(block.text) for document in documents for block in document.page.blocks)


def _terms_among(documents: Sequence[_Document]) -> Page:
    """Without invoices, without a letter that only comes with the terms, and without what the mail holds twice."""
    others = [
        document for document in documents if document.name and document.page.blocks and not is_personal(document.page)
    ]
    chosen = [document for document in documents if document.is_titled or document in others]
    if not any(document.is_titled for document in chosen):
        chosen = [document for document in documents if not document.name or document in others]
    whole, seen = Page(), SeenText()
    for page in (without_letter(document.page) for document in chosen):
        text = " ".join(block.text for block in page.blocks)
        if seen.share_of(text) < 0.95:
            seen.add(text)
            whole = _appended(whole, page)
    pages = [document.page for document in documents]
    return replace(
        whole,
        anchors=tuple(anchor for page in pages for anchor in page.anchors),
        unread=tuple(part for page in pages for part in page.unread),
        unreadable=next((page.unreadable for page in pages if page.unreadable), None),
    )


def _appended(whole: Page, page: Page) -> Page:
    """The page's root becomes a child of the whole's."""
    root = len(whole.parents)
    blocks = (
        replace(block, parent=block.parent + root, table=block.table and block.table + root) for block in page.blocks
    )
    parents = (*whole.parents, 0, *(parent + root for parent in page.parents[1:]))
    return Page((*whole.blocks, *blocks), parents=parents)
