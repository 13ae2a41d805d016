"""What a page draws besides text, as far as that strikes words out, parts or covers them, or is a picture of them."""

import ctypes
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from klausel.formats.pdf.characters import address_of
from klausel.formats.pdf.geometry import Box, middle, on_one_line, upright
from klausel.formats.pdf.words import Fragment, Word

_MAX_OBJECTS = 50_000  # per page
_MAX_FORM_DEPTH = 8
_MAX_COMPARED = 100  # pictures or patches per page
_A_LINE = 100  # strokes that a line of writing has at least
_THIN = 3.0  # points
_BAND = 12.0
_WIDER_THAN_A_SPACE = 0.4  # of the type size


class Drawings:
    def __init__(self, page: Any, angle: int) -> None:
        self._angle = angle
        self._order: dict[int, int] = {}  # of each object, by its address
        self._lines: list[Box] = []  # thin and level
        self._patches: list[tuple[int, Box]] = []  # opaque, each with its place in the order
        self._pictures: list[Box] = []
        self._sides: list[tuple[float, Box]] = []  # where a path begins or ends, from left to right
        self._strokes = 0  # of all paths
        self._collect(page, pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject, pypdfium2.PdfMatrix(), 0)
        self._lines += _strike_out_notes(page, angle)
        self._lines.sort(key=_level)
        self._sides.sort()
        self._levels = list(map(_level, self._lines))

    def _collect(self, parent: Any, count: Any, child: Any, matrix: Any, depth: int) -> None:
        """For what is inside a form, such as a letterhead, PDFium gives the form's own coordinates."""
        for index in range(min(count(parent), _MAX_OBJECTS)):
            if len(self._order) >= _MAX_OBJECTS:
                return
            drawn = child(parent, index)
            order = self._order[address_of(drawn)] = len(self._order)
            kind = pdfium.FPDFPageObj_GetType(drawn)
            if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
                pdfium.FPDFPageObj_GetMatrix(drawn, own := pdfium.FS_MATRIX())
                inner = pypdfium2.PdfMatrix.from_raw(own).multiply(matrix)
                self._collect(drawn, pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject, inner, depth + 1)
            elif kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
                self._strokes += pdfium.FPDFPath_CountSegments(drawn) if kind == pdfium.FPDF_PAGEOBJ_PATH else _A_LINE
                corners = [ctypes.c_float() for _ in range(4)]
                pdfium.FPDFPageObj_GetBounds(drawn, *corners)
                box = upright(matrix.on_rect(*(corner.value for corner in corners)), self._angle)
                if box.height <= _THIN:
                    self._lines += [box] if box.right - box.left > _THIN else []
                elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                    self._pictures.append(box)
                else:
                    self._sides += (box.left, box), (box.right, box)
                    self._patches += [(order, box)] if _is_opaque_rectangle(drawn) else []

    def with_strikes(
        self, fragments: Sequence[Fragment], cut: Callable[[Fragment], Iterable[Fragment]]
    ) -> Iterator[Fragment]:
        """Those that are struck out become unseen. One that is struck in part is `cut` first."""
        for _, group in groupby(fragments, lambda fragment: round(fragment.y)):
            row = list(group)
            y, size = row[0].y, max(fragment.size for fragment in row)
            crossing = self._lines[
                bisect_left(self._levels, y - 0.55 * size) : bisect_left(self._levels, y - 0.12 * size)
            ]
            # A line that goes on beyond the text lies behind it: an ornament, or a stripe of the ground.
            left, right = min(part.left for part in row) - size, max(part.right for part in row) + size
            strikes = [line for line in crossing[:_MAX_COMPARED] if left < line.left and line.right < right]
            for fragment in row:
                width = fragment.right - fragment.left
                struck = max(
                    (min(line.right, fragment.right) - max(line.left, fragment.left) for line in strikes), default=0
                )
                is_partial = 0.3 * size < struck < width - 0.2 * size
                for part in cut(fragment) if is_partial else (fragment,):
                    part.is_unseen = struck > 0 and any(line.left < middle(part) < line.right for line in strikes)
                    yield part

    def after_borders(self, words: Sequence[Word]) -> Iterator[Word]:
        """Those that a cell's border parts from the word before. In a narrow table, the gap alone does not show it."""
        for before, word in pairwise(words if self._sides else ()):
            if word.left - before.right > _WIDER_THAN_A_SPACE * word.size and on_one_line(before, word):
                first, end = (bisect_left(self._sides, (x,)) for x in (before.right, word.left))
                between = self._sides[first : min(end, first + 10 * _MAX_COMPARED)]
                if any(box.top < word.y - 0.6 * word.size and word.y < box.bottom for _, box in between):
                    yield word

    def written_over(self, fragments: Sequence[Fragment]) -> set[Fragment]:
        """Those under a patch that has new text on it. There the page is not blank, so sight cannot tell."""
        orders = [self._order.get(fragment.type.address, _MAX_OBJECTS) for fragment in fragments]
        first, covered = min(orders, default=0), set[Fragment]()
        for place, patch in [patch for patch in self._patches if patch[0] > first][-_MAX_COMPARED:]:
            inside = [(order, text) for order, text in zip(orders, fragments, strict=True) if patch.holds(text)]
            new: defaultdict[int, list[Fragment]] = defaultdict(list)  # by height on the page
            for text in (text for order, text in inside if order > place):
                for band in (-1, 0, 1):
                    new[round(text.y / _BAND) + band].append(text)
            old = (text for order, text in inside if order < place and text not in covered)
            covered.update(text for text in old if any(_overlap(text, top) for top in new[round(text.y / _BAND)]))
        return covered

    def on_pictures(self, fragments: Sequence[Fragment]) -> set[Fragment]:
        """Invisible text, where it lies on a picture or is nearly all that the page has."""
        invisible = [fragment for fragment in fragments if fragment.type.is_invisible]
        if len(invisible) > 0.8 * len(fragments):
            return set(invisible)
        pictures = self._pictures[:_MAX_COMPARED]
        visible = [fragment for fragment in fragments if not fragment.type.is_invisible] if invisible else []
        scans = [picture for picture in pictures if not any(map(picture.holds, visible))]
        return {fragment for fragment in invisible if any(scan.holds(fragment) for scan in scans)}

    @property
    def may_show_writing(self) -> bool:
        """In a picture, or with letters drawn as shapes."""
        return self._strokes >= _A_LINE

    def picture_share(self, page: Box) -> float:
        return sum(picture.area for picture in self._pictures) / max(page.area, 1)


def _level(line: Box) -> float:
    return (line.top + line.bottom) / 2


def _overlap(old: Fragment, new: Fragment) -> bool:
    return old.left < new.right and new.left < old.right and abs(old.y - new.y) < max(old.size, new.size)


def _is_opaque_rectangle(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    return (
        bool(fill.value) and pdfium.FPDFPath_CountSegments(path) <= 6 and not pdfium.FPDFPageObj_HasTransparency(path)
    )


def _strike_out_notes(page: Any, angle: int) -> Iterator[Box]:
    """The lines that someone drew with a viewer's own tool."""
    for index in range(min(pdfium.FPDFPage_GetAnnotCount(page), 10 * _MAX_COMPARED)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        is_strike = pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT
        for line in range(min(pdfium.FPDFAnnot_CountAttachmentPoints(note), _MAX_COMPARED) if is_strike else 0):
            pdfium.FPDFAnnot_GetAttachmentPoints(note, line, quad := pdfium.FS_QUADPOINTSF())
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            yield upright((min(xs), min(ys), max(xs), max(ys)), angle)
        pdfium.FPDFPage_CloseAnnot(note)
