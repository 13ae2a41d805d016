"""The page as it is shown. One look at its pixels settles white, covered, clipped and off-page text alike."""

import math
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2

from klausel.formats.pdf.geometry import Box
from klausel.formats.pdf.words import Fragment

_LONGER_SIDE = 1_100  # pixels
_LEAST_SIZE = 2.5  # points; nobody reads smaller type
_LEAST_CONTRAST = 12  # of 255
_EDGE_CONTRAST = 40
_STROKES_IN_A_LINE = 30
_LEAST_LINE = 3  # pixels high


class Sight:
    def __init__(self, page: Any, box: Box, angle: int) -> None:
        self._box = box
        longer_side = max(box.height, box.right - box.left)
        if not (min(box.height, box.right - box.left) >= 1 and math.isfinite(longer_side)):
            raise pypdfium2.PdfiumError("The page has no area.")
        # A long web page that is printed as a single sheet needs its pixels in width, too.
        self._scale = max(
            _LONGER_SIDE / longer_side, min(1.0, 3 * _LONGER_SIDE / math.sqrt(box.area), 20_000 / longer_side)
        )
        page.set_rotation(round(angle / 90) % 4 * 90)
        with closing(page.render(self._scale, grayscale=True, may_draw_forms=False)) as bitmap:
            self._pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)

    def shows(self, text: Fragment) -> bool:
        if text.size < _LEAST_SIZE and text.type.font:  # a nameless font may have a scale of its own
            return False
        # Away from its neighbours' strokes, unless it is a thin sign that this would miss.
        is_thin = text.right - text.left < 0.45 * text.size or not text.text.strip("_.…")
        inset, depth = (0, 0.25) if is_thin else (0.12 * text.size, 0)
        patch = self._pixels[self._place(text, -inset, 0.7, depth)]
        if not patch.size or not (_has_contrast(patch[len(patch) // 2]) or _has_contrast(patch)):  # a row mostly tells
            return False
        return not (text.type.is_white and np.median(patch) > 255 - _LEAST_CONTRAST and not is_thin)

    def other_lines_of_text(self, known: Iterable[Fragment]) -> int:
        """How many lines look like writing but are none of the `known`: pictures, or letters drawn as shapes."""
        edges = np.abs(np.diff(self._pixels.astype(np.int16), axis=1)) > _EDGE_CONTRAST
        for text in known:
            edges[self._place(text, 0.3 * text.size, 1.1, 0.4)] = False
        busy = np.concatenate([[False], edges.sum(axis=1) > _STROKES_IN_A_LINE, [False]])
        heights = np.diff(np.flatnonzero(np.diff(busy)))[::2]
        return int((heights >= _LEAST_LINE).sum())

    def _place(self, text: Fragment, margin: float, height: float, depth: float) -> tuple[slice, slice]:
        """`height` and `depth` are in type sizes."""
        scale, x, y = self._scale, self._box.left, self._box.top
        top, bottom = (text.y - height * text.size - y) * scale, (text.y + depth * text.size - y) * scale
        left, right = (text.left - margin - x) * scale, (text.right + margin - x) * scale
        return slice(max(int(top), 0), max(int(bottom) + 1, 0)), slice(max(int(left), 0), max(int(right) + 1, 0))


def _has_contrast(pixels: Any) -> bool:
    shades = pixels.tobytes()  # quicker than NumPy for so few
    return bool(max(shades) - min(shades) >= _LEAST_CONTRAST)
