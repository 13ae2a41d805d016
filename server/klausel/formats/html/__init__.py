"""HTML to blocks: a parser's events -> a tree -> a run of pieces -> what of them counts -> paragraphs and rows."""

import re
from dataclasses import replace

from klausel.formats.html.flow import Flow
from klausel.formats.html.looks import Looks
from klausel.formats.html.paragraphs import Paragraph, paragraphs
from klausel.formats.html.parser import parse
from klausel.formats.html.rows import with_rows_joined
from klausel.formats.html.style_sheets import StyleSheets
from klausel.formats.html.tree import EMBEDS, Element, TreeBuilder, whole_number
from klausel.formats.html.veils import Veils
from klausel.formats.letters import names_terms
from klausel.formats.page import FURNITURE, Block, Omission, Page, clean
from klausel.formats.positions import EditedText
from klausel.formats.unread import unread_frame
from klausel.report import Unread

_ELSEWHERE = re.compile(r"(?:https?|about|data|javascript|blob):|//", re.IGNORECASE)
_PLAYER = re.compile(r"/(?:embed|video|maps)\b|\.(?:svg|swf|mp4|png)\b", re.IGNORECASE)
_LEAST_FRAME = 100  # pixels; a smaller one is a counter or a button
_TITLE_REACH = 3  # blocks from a heading to the frame that it announces
_UNREAD_FRAMES = 5


class Resources:
    """What was saved along with a page, by address. A page on its own has nothing."""

    def __init__(self) -> None:
        self._element_count = 0

    def frame_tree(self, markup: str) -> TreeBuilder:
        """All frames together are held to the limit of one page."""
        parse(markup, tree := TreeBuilder(self._element_count))
        self._element_count = tree.element_count
        return tree

    def style_sheet(self, address: str) -> str | None:
        return None

    def frame(self, address: str) -> Page | None:
        return None


def html_page(markup: str) -> Page:
    return tree_page(build_tree(markup))


def build_tree(markup: str) -> TreeBuilder:
    parse(markup, tree := TreeBuilder())
    return tree


def tree_page(tree: TreeBuilder, resources: Resources | None = None, in_frame: bool = False) -> Page:
    resources = resources or Resources()
    sheets = StyleSheets(
        [
            (resources.style_sheet(link["href"]) if "href" in link else "".join(css), link.get("media", ""))
            for link, css in tree.style_sheets
        ],
        tree.words_in("class", "id") if tree.style_sheets else set(),
    )
    flow = Flow(tree.root, Looks(sheets, guess=not tree.is_computed))
    veils = Veils(flow.pieces, flow.veils, tree.controlled_ids() if flow.veils else set())
    veils.judge()
    omissions = dict.fromkeys(veils.boxes_beside_losses(), Omission.HIDDEN)
    blocks: list[Block] = []
    unread: list[Unread] = []
    pictured: list[int] = []  # the blocks that follow a large picture
    anchors = {element: (address, clean("".join(label))) for element, address, label in tree.anchors}
    onward = [anchor for element, anchor in anchors.items() if element not in flow.aside]
    text = EditedText()
    for paragraph in with_rows_joined(paragraphs(flow.pieces)):
        embedded = paragraph.embedded
        if embedded and embedded.tag == "img":
            pictured.append(len(blocks))
        elif embedded and not tree.is_computed:  # a browser reads each frame by itself
            if inner := _frame_page(embedded, resources, in_frame):
                _adopt(paragraph, inner)
                unread += inner.unread
            elif not paragraph.box.zones & FURNITURE and _may_hold_terms(embedded, blocks):
                unread.append(unread_frame(_address(embedded)))
                onward.append((_address(embedded), _heading_above(blocks) or "".join(tree.title)))
        text.keep("".join(block.text for block in paragraph.blocks), paragraph.edits)
        blocks += paragraph.blocks
    announcing = {index - 1 for index in pictured if _is_announced(blocks, index)}
    return Page(
        tuple(
            replace(block, omission=omission) if omission else block
            for index, block in enumerate(blocks)
            for omission in [Omission.PICTURE if index in announcing else omissions.get(block.parent)]
        ),
        clean("".join(tree.title)),
        tree.language,
        tuple(flow.parents),
        tuple(anchors.values()),
        content_anchors=tuple(onward),
        unread=tuple({part.detail: part for part in unread}.values())[:_UNREAD_FRAMES],
        edits=tuple(text.edits),
    )


def _is_announced(blocks: list[Block], index: int) -> bool:
    """Whether the picture before this block is all that a heading has under it, or what a colon leads to."""
    if not 0 < index < len(blocks):
        return False
    return 0 < blocks[index].heading_level <= blocks[index - 1].heading_level or blocks[index - 1].text.endswith(":")


def _address(frame: Element) -> str:
    return frame.attributes.get(EMBEDS[frame.tag], "").strip()


def _frame_page(frame: Element, resources: Resources, in_frame: bool) -> Page | None:
    if saved := resources.frame(_address(frame)):
        return saved
    markup = frame.attributes.get("srcdoc")
    return tree_page(resources.frame_tree(markup), resources, in_frame=True) if markup and not in_frame else None


def _adopt(paragraph: Paragraph, page: Page) -> None:
    box = paragraph.box
    paragraph.blocks = [
        replace(
            block, zones=block.zones | box.zones, parent=box.index, table=block.table and hash((box.index, block.table))
        )
        for block in page.blocks
    ]
    paragraph.edits = list(page.edits)


def _heading_above(blocks: list[Block]) -> str:
    return next((block.text for block in reversed(blocks[-_TITLE_REACH:]) if block.heading_level), "")


def _may_hold_terms(frame: Element, above: list[Block]) -> bool:
    """Frames from other sites are mostly videos, maps and counters, unless they are PDFs or follow a heading."""
    if not (address := _address(frame)):
        return False
    sizes = (whole_number(frame.attributes.get(side), _LEAST_FRAME) for side in ("width", "height"))
    if min(sizes) < _LEAST_FRAME or "allowfullscreen" in frame.attributes or _PLAYER.search(address):
        return False
    is_headed = bool(above and above[-1].heading_level) or names_terms(_heading_above(above))
    is_announced = address.startswith(("http", "//")) and is_headed
    return is_announced or ".pdf" in address.lower() or not _ELSEWHERE.match(address)
