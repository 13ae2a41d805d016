"""The labelled documents as pages, with the part that each line plays."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from klausel.formats import Page, ink, read_html
from klausel.formats.page import Block, clean
from klausel.lang import Language
from klausel.segment.lines import Line, page_lines
from klausel.segment.roles import Role
from klausel_training.cases import letters, place_of
from klausel_training.corpora import Document, all_documents, source_text


@dataclass(frozen=True)
class Example:
    name: str
    group: str
    split: str
    language: Language
    page: Page
    roles: tuple[Role | None, ...]  # per block; None outside the terms
    on_privacy: frozenset[str] = frozenset()  # the text of the blocks whose clause is about personal data alone
    is_terms: bool = False  # a page on shipping has clauses too
    findings: tuple[str, ...] = ()  # the letters of the words that state each labelled flag and fact

    @property
    def has_clauses(self) -> bool:
        return Role.START in self.roles

    @property
    def is_whole_page(self) -> bool:
        return self.name.startswith("shop-pages")

    def labelled_lines(self) -> tuple[list[Line], list[Role | None]]:
        """A line has the role of the block it begins in; each later piece of a block starts a clause."""
        role_at = dict(zip(_starts(self.page), self.roles, strict=False))
        lines = page_lines(self.page.blocks)
        roles: list[Role | None] = []
        for line in lines:
            roles.append(role_at[line.span[0]] if line.span[0] in role_at else roles[-1] and Role.START)
        return lines, roles


def text_type(topics: Sequence[str]) -> str:
    return "privacy" if list(topics) == ["dataProtectionAndProcessing"] else "terms"


def examples(corpora: Path) -> list[Example]:
    """All documents that come as running text, and the other pages of the sites in `shop-pages`."""
    return [example for document in all_documents(corpora) for example in _examples_of(document, corpora)]


def _starts(page: Page) -> list[int]:
    return list(accumulate((len(ink(block.text)) for block in page.blocks), initial=0))


def _examples_of(document: Document, corpora: Path) -> Iterator[Example]:
    if document.source == "agb-de":  # comes cut into clauses
        return
    path = corpora / document.source / document.labels["path"]
    yield _labelled(document, path)
    other = path.parent.parent / "other" / path.name
    if document.source == "shop-pages" and other.exists():
        page = read_html(other.read_text(encoding="utf-8"))
        name = f"{document.source}/other/{other.name}"
        yield Example(name, document.group, document.split, document.language, page, (None,) * len(page.blocks))


def _labelled(document: Document, path: Path) -> Example:
    source = source_text(path)
    if path.suffix == ".html":
        page = read_html(path.read_text(encoding="utf-8"))
    else:
        page = Page(tuple(Block(line) for line in map(clean, source.text.splitlines()) if line))
    parts: list[tuple[list[int], int | None]] = [(span, None) for span in document.labels["headings"]]
    parts += [(clause["span"], number) for number, clause in enumerate(document.labels["clauses"])]

    # The labels count characters that a page does not show, so each part is looked up by its words.
    whole, starts = "".join(ink(block.text) for block in page.blocks), _starts(page)
    slack = abs(len(source.offsets) - len(whole))
    roles: list[Role | None] = [None] * len(page.blocks)
    on_privacy: set[str] = set()
    end = 0
    for span, clause in sorted(parts, key=lambda part: part[0]):
        place = place_of(ink(clean(source.quote(span))), whole, max(span[0] - slack, min(end, span[0])))
        if not place or place[1] <= end or place[0] > span[0] + slack + 200:
            continue
        start, end = place
        blocks = range(bisect_left(starts, start), bisect_left(starts, end))
        if clause is not None and text_type(document.topics[clause]) == "privacy":
            on_privacy.update(page.blocks[index].text for index in blocks)
        for index in blocks:
            roles[index] = (
                Role.HEADING if clause is None else Role.CONTINUATION if starts[index] > start else Role.START
            )
    for index, block in enumerate(page.blocks):  # a table's rows repeat its headings, so no label quotes them
        if block.cells and (roles[index] or (index and roles[index - 1])):
            roles[index] = Role.START
    findings = [
        finding for opinion in document.labels["opinions"][:1] for finding in opinion["flags"] + opinion["facts"]
    ]
    return Example(
        f"{document.source}/{document.labels['path']}",
        document.group,
        document.split,
        document.language,
        page,
        tuple(roles),
        frozenset(on_privacy),
        _is_terms(document),
        tuple(_quote(document, finding) for finding in findings),
    )


def _quote(document: Document, finding: dict[str, Any]) -> str:
    return letters("".join(document.clauses[finding["clause"]].text.split())[slice(*finding.get("at", (0, None)))])


def _is_terms(document: Document) -> bool:
    """Of a shop's policies, those on returns are terms, and those on shipping and payment alone are not."""
    returns = [topics for topics in document.topics if topics[0].startswith(("withdrawal", "warranty"))]
    return "policies/" not in document.labels["path"] or len(returns) >= len(document.topics) / 5
