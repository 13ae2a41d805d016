"""Finds the terms on a page and cuts them into clauses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from klausel.formats.page import Block, Page
from klausel.formats.unread import unread_beside
from klausel.lang import Language
from klausel.report import Reason, Report, Unread
from klausel.segment.clauses import clauses_of
from klausel.segment.detection import is_terms
from klausel.segment.extent import extent, main_text
from klausel.segment.features import region_features, role_features
from klausel.segment.language import choose_language, other_languages
from klausel.segment.layout import Layout
from klausel.segment.lines import Line, Mask, page_lines
from klausel.segment.model import ReaderModel
from klausel.segment.neighbours import in_neighbour
from klausel.segment.outline import outline
from klausel.segment.page_names import page_names
from klausel.segment.personal import personal_lines
from klausel.segment.remarks import with_remarks
from klausel.segment.roles import Role, line_roles, marked_roles
from klausel.segment.version import version

_MOST_OMISSIONS = 3
_LEAST_TEXT = 150  # characters; an HTML page with less is a shell that a script has yet to fill


@dataclass(frozen=True, slots=True)
class Passage:
    """A line of the terms."""

    block: Block
    span: tuple[int, int]  # counted as a clause's is
    role: Role
    clause: int | None  # the one that it starts or continues


@dataclass(frozen=True, slots=True)
class Reading:
    report: Report  # its clauses have heading, text and place
    passages: tuple[Passage, ...] = ()  # every word of the terms in order, and nothing of the page around them


class _Region(NamedTuple):
    is_terms: bool
    layout: Layout  # the lines that were searched
    found: Mask  # those that belong to it by themselves
    inside: Mask  # and those that do by their place


def find_terms(page: Page, model: ReaderModel, force: bool = False, prefer: Language | None = None) -> Report:
    return read_terms(page, model, force, prefer).report


def read_terms(page: Page, model: ReaderModel, force: bool = False, prefer: Language | None = None) -> Reading:
    """`force` reads a page that is not terms; `prefer` picks the language on a page that has several."""
    lines = page_lines(page.blocks, cut=not page.only_terms)
    if not lines:
        return Reading(Report(False, reason=page.unreadable or Reason.EMPTY, unread=page.unread))
    whole = Layout.of(page, lines, model.lines)
    languages = choose_language(lines, whole.scores, model.lines.languages.columns, (prefer, page.language))
    if (language := languages.chosen) is None:
        return _refused(page, Reason.OTHER_LANGUAGE, None)

    if page.only_terms:
        dated, _ = version(lines, np.ones(len(lines), dtype=np.bool_), language)
        return _reading(page, lines, marked_roles(lines), Report(True, language, dated=dated, unread=page.unread))

    is_read = np.array([of_line == language for of_line in languages.of_lines])
    readable = whole[is_read & ~personal_lines(whole)]
    if not (region := _terms_region(page, readable, model) or (force and _main_region(readable))):
        return _refused(page, Reason.NOT_TERMS, language)
    detected, layout, found, inside = region
    dated, date_lines = version(layout.lines, inside, language)
    inside |= date_lines
    terms = layout[inside]
    logits = model.role(role_features(terms))
    roles = with_remarks(terms, line_roles(terms.lines, logits), found[inside], date_lines[inside])
    left_out = () if is_read.all() else other_languages(lines, languages, terms.lines, main_text(whole))
    report = Report(detected, language, dated=dated, unread=(*page.unread, *_omissions(terms.lines), *left_out))
    reading = _reading(page, terms.lines, roles, report)
    return reading if reading.report.clauses else _refused(page, Reason.NOT_TERMS, language)


def _terms_region(page: Page, readable: Layout, model: ReaderModel) -> _Region | None:
    own = readable[~in_neighbour(readable.lines, readable.scores)] if readable.lines else readable
    if not own.lines or not (found := model.region(region_features(own))[:, 0] > 0).any():
        return None
    inside = extent(own, found)
    return _Region(True, own, found, inside) if is_terms(page_names(page, readable), own, found, inside) else None


def _main_region(readable: Layout) -> _Region | None:
    if not readable.lines or not (found := main_text(readable)).any():
        return None
    return _Region(False, readable, found, extent(readable, found))


def _omissions(lines: Sequence[Line]) -> list[Unread]:
    """What stands beside the title is mostly the page's."""
    blocks = {
        line.block.parent: line.block
        for line in lines
        if line.block.omission and (line is not lines[0] or line.is_sentence)
    }
    return list(map(unread_beside, islice(blocks.values(), _MOST_OMISSIONS)))


def _reading(page: Page, lines: Sequence[Line], roles: Sequence[Role], report: Report) -> Reading:
    sections = outline(lines, roles)
    clauses = (clause for section in sections for clause in section.clauses)
    places = {
        line.span: (Role.CONTINUATION if position else Role.START, number)
        for number, clause in enumerate(clauses)
        for position, line in enumerate(clause)
    }
    passages = (
        Passage(line.block, line.span, *places.get(line.span, (role, None)))
        for line, role in zip(lines, roles, strict=True)
    )
    return Reading(replace(report, clauses=clauses_of(sections, unwrap=not page.only_terms)), tuple(passages))


def _refused(page: Page, reason: Reason, language: Language | None) -> Reading:
    is_shell = len(page.parents) > 1 and sum(len(block.text) for block in page.blocks) < _LEAST_TEXT
    return Reading(Report(False, language, Reason.EMPTY if is_shell else reason, unread=page.unread))
