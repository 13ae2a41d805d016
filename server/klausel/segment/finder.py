"""Finds the terms on a page and cuts them into clauses."""

from itertools import compress

import numpy as np

from klausel.formats.page import Page, Zone
from klausel.lang import Language
from klausel.report import Reason, Report
from klausel.segment.clauses import assemble
from klausel.segment.detection import is_terms
from klausel.segment.features import region_features, role_features, shapes
from klausel.segment.language import choose_language
from klausel.segment.lines import Line, Mask, page_lines
from klausel.segment.model import ReaderModel
from klausel.segment.neighbours import in_neighbour
from klausel.segment.roles import line_roles

_LEAST_TEXT = 150  # characters; an HTML page with less is a shell that a script has yet to fill
_PARAGRAPH = 150  # characters
_FURNITURE = Zone.NAVIGATION | Zone.HEADER | Zone.FOOTER | Zone.ASIDE | Zone.COOKIE_BANNER


def find_terms(page: Page, model: ReaderModel, force: bool = False, prefer: Language | None = None) -> Report:
    """A report whose clauses have heading, text and place, or the reason why there are none."""
    lines = page_lines(page.blocks)
    if not lines:
        return Report(is_terms=False, reason=page.unreadable or Reason.EMPTY)
    wording = model.wording.read(lines)
    is_shell = len(page.parents) > 1 and wording.lengths.sum() < _LEAST_TEXT
    language, in_language = choose_language(wording, (prefer, page.language))
    if language is None:
        return Report(is_terms=False, reason=Reason.EMPTY if is_shell else Reason.OTHER_LANGUAGE)
    lines, wording = list(compress(lines, in_language)), wording[in_language]

    shape = shapes(lines, wording)
    own = ~in_neighbour(lines, wording)
    inside = own.copy()
    if own.any():
        features = region_features(list(compress(lines, own)), wording[own], shape[own], page.parents)
        inside[own] = model.region(features)[:, 0] > 0
    found = is_terms(page.title, lines, wording, own, inside)
    if found or force:
        inside = inside | (own & _holes(lines, inside, page.parents)) if found else _content(lines)
        if clauses := assemble(lines, line_roles(lines, model.role(role_features(lines, shape)), inside)):
            return Report(is_terms=found, language=language, clauses=clauses)
    return Report(is_terms=False, language=language, reason=Reason.EMPTY if is_shell else Reason.NOT_TERMS)


def _holes(lines: list[Line], inside: Mask, parents: tuple[int, ...]) -> Mask:
    """A paragraph amid the terms, in an element with some of them, is one of them whatever it says."""
    containers = np.array([parents[line.block.parent] for line in lines])
    is_prose = np.array([len(line.body) > _PARAGRAPH and line.block.linked < 0.5 for line in lines])
    solid = inside & is_prose
    between = (np.cumsum(solid) > 0) & (np.cumsum(solid[::-1])[::-1] > 0)
    return between & is_prose & np.isin(containers, containers[solid])


def _content(lines: list[Line]) -> Mask:
    """On a page that is not terms: all but links, and the furniture that does not wrap most of the text."""
    lengths = np.array([len(line.body) * (line.block.linked < 0.8) for line in lines])
    zones = np.array([line.block.zones for line in lines])
    furniture = sum(zone for zone in _FURNITURE if lengths[zones & zone > 0].sum() < 0.8 * lengths.sum())
    return (lengths > 0) & (zones & furniture == 0)
