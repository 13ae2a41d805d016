"""The labelled documents as pages, with the part that each line plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from klausel.formats import Page, ink, read_html
from klausel.formats.page import Block, clean
from klausel.lang import Language
from klausel.segment.lines import Line, page_lines
from klausel.segment.roles import OUTSIDE
from klausel_training.corpora import Document, documents, source_text


@dataclass(frozen=True)
class Example:
    name: str
    group: str
    split: str
    language: Language
    page: Page
    roles: tuple[str, ...]  # per block: one of ROLES, or OUTSIDE
    on_privacy: frozenset[str] = frozenset()  # the text of the blocks whose clause is about personal data alone

    @property
    def is_terms(self) -> bool:
        return "start" in self.roles

    def labelled_lines(self) -> tuple[list[Line], list[str]]:
        """A line has the role of the block it begins in; each later piece of an endless block starts a clause."""
        role_at, position = {}, 0
        for block, role in zip(self.page.blocks, self.roles, strict=True):
            role_at[position] = role
            position += len(ink(block.text))
        lines = page_lines(self.page.blocks)
        roles: list[str] = []
        for line in lines:
            roles.append(role_at.get(line.span[0]) or (OUTSIDE if roles[-1] == OUTSIDE else "start"))
        return lines, roles


def kind_of(topics: Sequence[str]) -> str:
    return "privacy" if list(topics) == ["dataProtectionAndProcessing"] else "terms"


def examples(corpora: Path) -> list[Example]:
    """All documents that come as running text, and the other pages of the sites in `shop-pages`."""
    return [example for document in documents(corpora) for example in _examples_of(document, corpora)]


def _examples_of(document: Document, corpora: Path) -> Iterator[Example]:
    if document.source == "agb-de":  # comes cut into clauses
        return
    path = corpora / document.source / document.labels["path"]
    yield _labelled(document, path)
    other = path.parent.parent / "other" / path.name
    if document.source == "shop-pages" and other.exists():
        page = read_html(other.read_text(encoding="utf-8"))
        name = f"{document.source}/other/{other.name}"
        yield Example(name, document.group, document.split, document.language, page, (OUTSIDE,) * len(page.blocks))


def _labelled(document: Document, path: Path) -> Example:
    source = source_text(path)
    if path.suffix == ".html":
        page = read_html(path.read_text(encoding="utf-8"))
    else:
        page = Page(tuple(Block(line) for line in map(clean, source.text.splitlines()) if line))
    inks = [ink(block.text) for block in page.blocks]
    parts: list[tuple[list[int], list[str]]] = [(span, []) for span in document.labels["headings"]]
    parts += [(clause["span"], clause["topics"]) for clause in document.labels["clauses"]]

    # The labels count a few characters that the reader drops, so each part is looked up from just before its place.
    whole = "".join(inks)
    slack = abs(len(source.offsets) - len(whole))
    roles, on_privacy = [OUTSIDE] * len(inks), set()
    index = position = 0
    for span, topics in sorted(parts):
        quote = ink(clean(source.quote(span)))
        start = whole.index(quote, max(span[0] - slack, min(position, span[0])))
        while index < len(inks) and position < start + len(quote):
            if position >= start:
                roles[index] = "heading" if not topics else "start" if position == start else "continuation"
                if kind_of(topics) == "privacy":
                    on_privacy.add(page.blocks[index].text)
            position, index = position + len(inks[index]), index + 1
    name = f"{document.source}/{document.labels['path']}"
    return Example(name, document.group, document.split, document.language, page, tuple(roles), frozenset(on_privacy))
