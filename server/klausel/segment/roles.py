"""Gives each line of the terms its role. Where the markup or the words leave no doubt, they overrule the network."""

from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np
from numpy.typing import NDArray

from klausel.formats.text import WRAP_WIDTHS
from klausel.formats.wrapping import breaks_mid_sentence
from klausel.segment.cues import cue
from klausel.segment.lines import Line
from klausel.segment.numbers import Number

_LONGEST_HEADING = 100  # characters
_LONGEST_PHRASE = 7  # words in lower case
_LONGEST_FORM = 35  # lines
_LONGEST_ADDRESS = 9  # lines

_form_title = cue(lambda file: file.lines.form_title)
_unfinished = cue(lambda file: file.lines.unfinished)
_form_end = cue(lambda file: file.lines.form_end)


class Role(StrEnum):
    HEADING = auto()
    START = auto()  # of a clause
    CONTINUATION = auto()
    REMARK = auto()  # among the terms, but no term: a date, a table of contents, "End of the notice"


LEARNED_ROLES = (Role.HEADING, Role.START, Role.CONTINUATION)
IN_CLAUSE = (Role.START, Role.CONTINUATION)


def line_roles(lines: Sequence[Line], logits: NDArray[np.float32]) -> list[Role]:
    roles = [_role(line, LEARNED_ROLES[guess]) for line, guess in zip(lines, logits.argmax(axis=1), strict=True)]
    _start_next_numbers(lines, roles)
    for index, line in enumerate(lines):
        if len(line.body) < 80 and _form_title().search(line.folded):
            _keep_form_whole(lines, roles, index)
        elif index == 0 or line.block.cells or lines[index - 1].block.cells:
            roles[index] = Role.START if roles[index] is Role.CONTINUATION else roles[index]
        elif len(line.body) > 80 and line.body[0].islower() and not line.number:
            _mend_sentence(lines, roles, index)
        elif roles[index - 1] in IN_CLAUSE and _goes_on(lines[index - 1], line):
            roles[index] = Role.CONTINUATION
    return roles


def marked_roles(lines: Sequence[Line]) -> list[Role]:
    """For a page whose markup says where clauses start."""
    return [
        Role.HEADING if line.block.heading_level else Role.CONTINUATION if line.block.same_paragraph else Role.START
        for line in lines
    ]


def _role(line: Line, guess: Role) -> Role:
    """A sentence taken for a heading is lost to the shopper, and misleads on every clause under it."""
    block, body = line.block, line.body
    is_label = len(body) < _LONGEST_HEADING and not body.endswith((".", ",", ":", ";"))
    if block.cells:
        return Role.START
    if line.is_piece:
        is_title = (is_label or (body.endswith(":") and body.count(" ") < 5)) and not line.is_sentence
        return Role.HEADING if is_title else Role.START
    if block.heading_level and is_label:
        return Role.HEADING
    if guess is Role.HEADING and (
        _states_something(line) or len(body) > _LONGEST_HEADING * (2 if line.is_set_off else 1.3)
    ):
        return Role.START
    return guess


def _states_something(line: Line) -> bool:
    words = line.body.split()
    least = 5 if line.number or line.block.heading_level else 1
    if line.body.isupper():
        return line.has_stop and len(words) > least + 3
    small = sum(word[0].islower() for word in words)
    is_plain = not (line.is_set_off or line.number or line.body.endswith("?"))
    return (line.has_stop and small > max(least, len(words) * 0.3)) or (is_plain and small > _LONGEST_PHRASE)


def _start_next_numbers(lines: Sequence[Line], roles: list[Role]) -> None:
    """If "(4)" starts a clause, so does a "(5)" that is a sentence of its own."""
    starting: dict[str, Number] = {}
    for index, line in enumerate(lines):
        if not (number := line.number):
            continue
        is_next = number.series in starting and number.follows(starting.pop(number.series))
        if is_next and roles[index] is Role.CONTINUATION and line.is_sentence and line.body[0].isupper():
            roles[index] = Role.START
        if roles[index] is Role.START:
            starting[number.series] = number


def _keep_form_whole(lines: Sequence[Line], roles: list[Role], title: int) -> None:
    """The model withdrawal form is one clause, however its blanks are laid out."""
    end = title
    for index in range(title + 1, min(len(lines), title + _LONGEST_FORM)):
        line = lines[index]
        if line.block.heading_level or line.numbering in ("section", "dotted"):
            break
        if _form_end().search(line.folded):
            end = index
    if end > title:
        roles[title : end + 1] = [Role.HEADING, Role.START, *[Role.CONTINUATION] * (end - title - 1)]


def _goes_on(above: Line, line: Line) -> bool:
    """In a name, or in a sentence whose every line was made a paragraph."""
    if _is_name(line) and _breaks_off(above):
        return True
    is_plain = (
        bool(line.body) and not (line.number or line.is_set_off) and line.block.list_depth == above.block.list_depth
    )
    is_open = above.body[-1:].isalnum() and (len(above.body) in WRAP_WIDTHS or not line.body[:1].isupper())
    return is_plain and is_open and breaks_mid_sentence(above.body, line.body)


def _breaks_off(line: Line) -> bool:
    return line.body.count(" ") > 3 and not line.block.cells and _unfinished().search(line.body[-20:]) is not None


def _is_name(line: Line) -> bool:
    return len(line.body) < 60 and not line.number and not line.block.heading_level


def _mend_sentence(lines: Sequence[Line], roles: list[Role], rest: int) -> None:
    """A sentence that goes on below an address ("... tell us / Name / Street / by a clear statement")."""
    for index in range(rest - 1, max(-1, rest - _LONGEST_ADDRESS - 2), -1):
        line = lines[index]
        is_opening = len(line.body) > 60 or _breaks_off(line) or (index == rest - 1 and line.body.count(" ") > 3)
        if is_opening and roles[index] in IN_CLAUSE and line.body[-1] not in ".!?" and not line.block.cells:
            roles[index + 1 : rest + 1] = [Role.CONTINUATION] * (rest - index)
            return
        if not _is_name(line) or (roles[index] is Role.HEADING and index == rest - 1):
            return
