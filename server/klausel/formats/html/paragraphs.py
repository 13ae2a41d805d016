"""From the run of pieces to paragraphs, as a person reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from klausel.formats.html.pieces import Container, Context, Gap, Piece, Veil
from klausel.formats.html.tree import Element
from klausel.formats.html.veils import continues_line
from klausel.formats.page import Block, clean
from klausel.formats.positions import EditedText, ink_length
from klausel.formats.superscripts import CONTEXT, RAISED_DIGITS, on_the_line
from klausel.formats.text import preformatted_page
from klausel.formats.wrapping import breaks_mid_sentence, splits_word
from klausel.limits import MAX_BLOCKS, InputTooLargeError
from klausel.report import Edit

_CLOSING = frozenset(".,;:!?)]”")


class Paragraph(Struct, eq=False):
    """Mostly one block, and none if all of it was left out."""

    blocks: list[Block]
    edits: list[Edit]  # counted from its start
    box: Container
    embedded: Element | None = None  # a frame or a large picture


class _Line(Struct, eq=False):
    text: str
    edits: list[Edit]
    bold: int  # characters
    linked: int
    context: Context


def paragraphs(pieces: Sequence[Piece]) -> Iterator[Paragraph]:
    lines: list[list[Piece]] = [[]]
    veil: Veil | None = None  # over the last piece that counts
    count = 0
    for piece in pieces:
        content, context = piece
        if context.veil and not context.veil.counts:
            if isinstance(content, str):
                lines[-1].append(piece)
            continue
        is_new = context.veil is not veil and not all(map(continues_line, filter(None, (veil, context.veil))))
        veil = context.veil
        if (is_new or content is Gap.PARAGRAPH or isinstance(content, Element)) and (lines[0] or len(lines) > 1):
            for paragraph in _hand_broken(lines):
                if (count := count + len(paragraph.blocks)) > MAX_BLOCKS:
                    raise InputTooLargeError.because("too_many_paragraphs", limit=MAX_BLOCKS)
                yield paragraph
            lines = [[]]
        if isinstance(content, str) or content is Gap.SPACE:
            lines[-1].append(piece)
        elif content is Gap.LINE:
            lines.append([])
        elif isinstance(content, Element):
            yield Paragraph([], [], context.box, content)


def _hand_broken(written: list[list[Piece]]) -> Iterator[Paragraph]:
    """Its lines, but for those that a <br> broke in the middle of a sentence."""
    run: list[_Line] = []
    same_paragraph = False
    for line in [*(_line(pieces) if pieces else None for pieces in written), None]:
        if run and not (line and _goes_on(run[-1], line)):
            yield _paragraph_of(run, same_paragraph)
            same_paragraph, run = bool(run[0].text), []
        if line:
            run.append(line)
        else:
            same_paragraph = False


def _goes_on(above: _Line, line: _Line) -> bool:
    if not (above.text and line.text) or "\n" in above.text or "\n" in line.text:
        return False
    is_title = _share(above.bold, above.text) > 0.9 and _share(line.bold, line.text) < 0.5
    is_menu = _share(above.linked, above.text) > 0.9
    return not (is_title or is_menu) and breaks_mid_sentence(above.text, line.text)


def _share(count: int, text: str) -> float:
    return min(1.0, count / (len(text) - text.count(" "))) if count else 0.0


def _paragraph_of(run: list[_Line], same_paragraph: bool) -> Paragraph:
    first, box = run[0], run[0].context.box
    text, edits = (first.text, first.edits) if len(run) == 1 else _joined(run)
    if not text:
        return Paragraph([], edits, box)
    if "\n" in text:
        blocks = [replace(block, zones=box.zones, parent=box.index) for block in preformatted_page(text).blocks]
        return Paragraph(blocks, edits, box)
    block = Block(
        text,
        heading_level=box.heading_level,
        bold=_share(sum(line.bold for line in run), text),
        linked=_share(sum(line.linked for line in run), text),
        same_paragraph=same_paragraph,
        marker=box.marker.pop() if box.marker else "",
        list_depth=box.list_depth,
        in_cell=box.cell is not None,
        zones=box.zones,
        parent=box.index,
    )
    return Paragraph([block], edits, box)


def _joined(run: list[_Line]) -> tuple[str, list[Edit]]:
    whole = EditedText()
    for line, below in zip(run, [*run[1:], None], strict=True):
        if below and splits_word(line.text, below.text):
            last = ink_length(line.text) - 1
            whole.keep(line.text[:-1], [(min(at, last), left_out, added) for at, left_out, added in line.edits])
            whole.replace("-", "")
        else:
            whole.keep(line.text + " " * bool(below), line.edits)
    return "".join(whole.parts), whole.edits


def _line(pieces: list[Piece]) -> _Line:
    """Its text is clean, unless it is preformatted and has several lines."""
    texts: list[str] = []
    bold = linked = 0
    is_plain, context = True, None
    for content, around in pieces:
        if around.raised or not isinstance(content, str) or (around.veil and not around.veil.counts):
            is_plain = False
            continue
        texts.append(content)
        context = around if context is None or around.keeps_lines else context
        if around.is_bold or around.link:
            size = len("".join(content.split()))
            bold, linked = bold + size * around.is_bold, linked + size * bool(around.link)
    raw, edits = "".join(texts), list[Edit]()
    if not is_plain or (not raw.isascii() and RAISED_DIGITS.search(raw)):
        edited = _as_read(pieces)
        raw, edits = "".join(edited.parts), edited.edits
    context = context or pieces[-1][1]
    text = clean(raw)
    has_lines = text and context.keeps_lines and not context.box.heading_level and "\n" in raw.strip()
    return _Line(raw if has_lines else text, edits, bold, linked, context)


def _as_read(pieces: list[Piece]) -> EditedText:
    spans = list(_spans(pieces))
    following = [""] * (len(spans) + 1)  # the text on the line from each span on
    for index in reversed(range(len(spans))):
        text, kind = spans[index]
        following[index] = (text[:CONTEXT] * (kind == "plain") + following[index + 1])[:CONTEXT]
    edited, before, wants_space = EditedText(), "", False
    for (text, kind), after in zip(spans, following[1:], strict=True):
        if kind == "gap":
            wants_space = True
            continue
        read = text if kind == "plain" else ""
        if kind == "raised":
            read = on_the_line(before.replace("\xa0", " "), text, after.replace("\xa0", " "))
        elif kind == "unseen" and before[-1:] == " " and after[:1] in _CLOSING and edited.parts:
            edited.parts[-1] = edited.parts[-1].rstrip()
        if wants_space and read:
            if read[0] not in _CLOSING and before[-1:] not in "([„":
                edited.keep(" ")
            wants_space = False
        if kind == "plain":
            edited.keep(text)
        else:
            edited.replace(text, read)
        before = (before + read[-CONTEXT:])[-CONTEXT:]
    return edited


def _spans(pieces: list[Piece]) -> Iterator[tuple[str, str]]:
    """Each stretch of text as "plain", "raised" or "unseen", and each "gap"."""
    raised: list[str] = []
    for (content, context), (_, following) in zip(pieces, [*pieces[1:], (None, None)], strict=True):
        is_unseen = context.veil and not context.veil.counts
        if not isinstance(content, str):
            yield "", "gap"
        elif is_unseen:
            yield content, "unseen"
        elif context.raised:
            raised.append(content)
        else:
            for index, text in enumerate(RAISED_DIGITS.split(content)):
                yield text, "raised" if index % 2 else "plain"
        if raised and not (following and following.raised is context.raised and following.veil is context.veil):
            yield "".join(raised), "raised"
            raised = []
