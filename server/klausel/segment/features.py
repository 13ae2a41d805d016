"""What the two networks see of each line: its shape, its neighbours, and its place among the page's terms."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.formats.page import Zone
from klausel.inference.sparse import Floats
from klausel.segment.cues import Title
from klausel.segment.elements import Elements
from klausel.segment.layout import Layout, columns
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line, look
from klausel.segment.numbers import Number

_ZONES = np.array([zone.value for zone in Zone])


def role_features(terms: Layout) -> Floats:
    """For telling headings, clause starts and continuations apart."""
    lines, scores, shape = terms.lines, terms.scores, terms.shapes
    flow = columns(np.array(list(_flow(lines)), dtype=np.float32), np.array(list(_counting(lines)), dtype=np.float32))
    around = (_shifted(shape, step) for step in (-2, -1, 1))
    return columns(shape, *around, flow, _shifted(flow, 1), _lookalikes(lines, scores))


def _counting(lines: Sequence[Line]) -> Iterator[tuple[bool, ...]]:
    """How each line's number relates to those above it."""
    last: dict[str, tuple[Number, Line]] = {}
    latest = None
    for line in lines:
        number = line.number
        if not number or not number.value:
            yield (False,) * 5
            continue
        peer, peer_line = last.get(number.series, (number, line))
        follows = number.follows(peer)
        under = latest is not None and number.extends(latest)
        yield number.is_first, follows, follows and peer_line.is_sentence, follows and peer is latest, under
        last[number.series], latest = (number, line), number


def _lookalikes(lines: Sequence[Line], scores: LineScores) -> Floats:
    """An author sets all headings alike, so what the lines of the same look are says what each one is."""
    looks: dict[tuple[object, ...], int] = {}
    groups = np.array([looks.setdefault(look(line), len(looks)) for line in lines])
    sizes = np.bincount(groups)
    is_long = scores.lengths > 100
    values = scores.heading, is_long, np.append(is_long[1:], False)
    return columns(
        *((np.bincount(groups, value)[groups] - value) / sizes[groups] for value in values),
        np.log1p(sizes[groups]) / 4,
        np.full(len(lines), np.mean([line.is_set_off for line in lines])),
        np.full(len(lines), np.mean([line.block.same_paragraph for line in lines])),
    )


def _flow(lines: Sequence[Line]) -> Iterator[tuple[bool, ...]]:
    """How each line relates to what is open above it: a list, a lead-in, a numbered clause."""
    previous = before_list = first_item = lines[0]
    in_numbered = False
    for line in lines:
        same_style = (line.numbering, line.block.list_depth) == (previous.numbering, previous.block.list_depth)
        if not same_style or previous.body.endswith(":"):
            before_list, first_item = previous, line
        lead_in = before_list.body.endswith(":")
        yield (
            same_style,
            same_style and bool(line.numbering),
            line.block.list_depth > previous.block.list_depth,
            line.block.list_depth < previous.block.list_depth,
            lead_in,
            lead_in and bool(line.numbering),
            before_list.body.endswith("."),
            before_list.is_set_off,
            first_item.body[:1].islower(),
            first_item.body.endswith("."),
            in_numbered and not line.numbering,
            in_numbered and line.block.same_paragraph,
        )
        if line.block.heading_level or line.numbering not in ("", "bullet", "letter"):
            in_numbered = not line.block.heading_level and len(line.body) > 80
        previous = line


def region_features(page: Layout) -> Floats:
    """For telling the terms from the page around them."""
    lines, scores, shape = page.lines, page.scores, page.shapes
    legal = scores.lengths * (scores.terms + scores.privacy / 2).clip(max=1)
    sure = scores.lengths * (scores.terms > 0.8) * (scores.lengths > 60)
    before, after = np.cumsum(sure) - sure, sure.sum() - np.cumsum(sure)
    titled = np.cumsum([line.title is Title.TERMS for line in lines]) > 0
    repeats = Counter(line.folded or line.body for line in lines)
    place = columns(
        page.zones[:, None] & _ZONES > 0,
        np.array([repeats[line.folded or line.body] > 1 for line in lines]),
        titled,
        np.log1p(before) / 8,
        np.log1p(after) / 8,
        _containers(page.elements, legal, scores.lengths, sure),
    )
    # Zones that wrap the terms too, such as a page-wide <form>, say nothing: what counts is to differ from them.
    usual = sure @ place[:, : len(_ZONES)] / (sure.sum() + 1)
    place[:, : len(_ZONES)] -= usual
    windows = [
        _window(values, step)
        for step in (-12, -4, 4, 12)
        for values in (scores.terms, np.log1p(scores.lengths) / 4, shape[:, 4])
    ]
    return columns(shape, _shifted(shape, -1), _shifted(shape, 1), place, *windows)


def _containers(elements: Elements, legal: Floats, lengths: Floats, sure: Floats) -> Floats:
    """Terms lie under one common ancestor: how does each line stand to it?"""
    legal_below, length_below, sure_below = map(elements.sums, (legal, lengths, sure))
    above, depths = elements.parents[elements.owners], elements.depths[elements.owners]
    return columns(
        elements.holds(elements.tightest(sure, 0.85)),
        elements.holds(int(np.argmax(2 * legal_below - length_below))),
        *(legal_below[around] / (length_below[around] + 1) for around in (above, elements.parents[above])),
        np.log1p(sure_below[above].clip(min=0)) / 8,
        np.bincount(depths, sure)[depths] / (sure.sum() + 1),
    )


def _window(values: NDArray[np.floating], reach: int) -> NDArray[np.floating]:
    """The mean over the `reach` lines after each line, or before it if negative; past the page's edge lies 0."""
    width = abs(reach)
    means = np.convolve(values, np.full(width, 1 / width))
    return np.append(means[width:], 0) if reach > 0 else np.append(0, means[: len(values) - 1])


def _shifted(matrix: Floats, step: int) -> Floats:
    """Each row replaced by the one `step` rows on; past the page's edge lies 0."""
    reach = abs(step)
    padded = np.zeros((len(matrix) + 2 * reach, matrix.shape[1]), dtype=np.float32)
    padded[reach:-reach] = matrix
    return padded[reach + step : reach + step + len(matrix)]
