"""The lines of a page with all that is known of each, as arrays: its words, its shape, its place in the markup."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from klausel.formats.page import Page
from klausel.inference.sparse import Floats, Indices
from klausel.segment.cues import StockLine, Title
from klausel.segment.elements import Elements
from klausel.segment.line_scores import LineModel, LineScores
from klausel.segment.lines import Line, Mask
from klausel.segment.numbers import STYLES

_CONTACT = re.compile(r"@|www\.|https?:|\d{4}")
_LABELLED = re.compile(r"[^:.]{2,40}: ")
_NUMBERINGS = np.array(STYLES)
_ENDINGS = np.array(list(".:,;?"))
_LENGTH_STEPS = np.array([12, 25, 45, 80, 140, 300])


@dataclass(frozen=True, slots=True)
class Layout:
    lines: Sequence[Line]
    scores: LineScores
    elements: Elements
    shapes: Floats  # what the networks see of each line by itself
    zones: Indices
    is_link: Mask
    is_prose: Mask

    @classmethod
    def of(cls, page: Page, lines: Sequence[Line], model: LineModel) -> "Layout":
        scores, zones = model.read(lines), np.array([line.block.zones for line in lines])
        is_link = np.array([line.is_link for line in lines])
        is_prose = np.array([line.is_sentence for line in lines]) & ~is_link
        return cls(lines, scores, Elements.of(page.parents, lines), _shapes(lines, scores), zones, is_link, is_prose)

    def __getitem__(self, kept: Mask) -> "Layout":
        if kept.all():
            return self
        arrays = self.shapes[kept], self.zones[kept], self.is_link[kept], self.is_prose[kept]
        return Layout(list(compress(self.lines, kept.tolist())), self.scores[kept], self.elements[kept], *arrays)


def _shapes(lines: Sequence[Line], scores: LineScores) -> Floats:
    endings = np.array([line.block.text.rstrip("\"'“”»«)* ")[-1:] for line in lines])
    numberings = np.array([line.numbering for line in lines])
    return columns(
        np.array([_appearance(line) for line in lines], dtype=np.float32),
        np.log1p(scores.lengths) / 4,
        scores.lengths[:, None] < _LENGTH_STEPS,
        endings[:, None] == _ENDINGS,
        numberings[:, None] == _NUMBERINGS,
        scores.chances,
    )


def _appearance(line: Line) -> tuple[float, ...]:
    block, body = line.block, line.body
    return (
        block.heading_level > 0,
        block.heading_level == 1,
        block.bold > 0.9,
        0 < block.bold <= 0.9,
        block.linked,
        block.same_paragraph,
        block.list_depth > 0,
        block.in_cell or bool(block.cells),
        line.title is Title.TERMS,
        line.title in (Title.PRIVACY, Title.IMPRINT),
        body[:1].islower(),
        body[:1].isalpha(),
        body[-1:].isalnum(),
        body.isupper(),
        body.istitle(),
        ". " in body,
        "__" in body or "...." in body,
        bool(_LABELLED.match(body)),
        bool(_CONTACT.search(line.folded)),
        line.stock is StockLine.CREDIT,
        line.stock in (StockLine.SIGNPOST, StockLine.CLOSING),
    )


def columns(*parts: NDArray[np.generic]) -> Floats:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)
