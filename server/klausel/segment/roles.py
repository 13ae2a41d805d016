"""Gives each line its role, where a few things that the networks see too rarely overrule them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.segment.cues import CLOSING_LINE, DATE_LINE, FORM_END, FORM_TITLE
from klausel.segment.line_scores import ROLES
from klausel.segment.lines import Line, Mask

OUTSIDE = "outside"

_LONGEST_HEADING = 100  # characters
_LONGEST_FORM = 35  # lines
_LONGEST_ADDRESS = 8  # lines


def line_roles(lines: Sequence[Line], logits: NDArray[np.float32], inside: Mask) -> list[str]:
    """One of `ROLES` for each line of the terms, and `OUTSIDE` for the others."""
    amid = (np.cumsum(inside) > 0) & np.append(inside[1:], False)
    roles = list(map(_role, lines, logits.argmax(axis=1), inside, amid))
    for index, line in enumerate(lines):
        if roles[index] == OUTSIDE:
            continue
        if len(line.body) < 80 and FORM_TITLE.search(line.body.lower()):
            _keep_form_whole(lines, roles, index)
        elif len(line.body) > 80 and line.body[0].islower() and not line.numbering:
            _mend_sentence(lines, roles, index)
    return roles


def _role(line: Line, guess: int, inside: bool, amid: bool) -> str:
    """A wrong heading misleads on every clause under it, so headings get a second look."""
    role, is_short = ROLES[guess], len(line.body) < _LONGEST_HEADING
    if amid and is_short and line.block.heading_level and not line.body.endswith((".", ",", ":")):
        role = "heading"
    if role != "heading":
        return role if inside else OUTSIDE
    lowered = line.body.lower()
    if not any(map(str.isalpha, lowered)) or CLOSING_LINE.match(lowered) or (not inside and DATE_LINE.match(lowered)):
        return OUTSIDE
    if _is_sentence(line):
        return "start" if inside else OUTSIDE
    is_set_off = line.block.heading_level or line.block.bold > 0.9 or line.numbering not in ("", "bullet")
    return role if inside or (amid and is_set_off and line.block.linked < 0.5) else OUTSIDE


def _is_sentence(line: Line) -> bool:
    words = line.body.split()
    is_plain = not (line.numbering or line.block.heading_level)
    return is_plain and line.body.endswith(".") and sum(word[0].islower() for word in words) > max(2, len(words) * 0.4)


def _keep_form_whole(lines: Sequence[Line], roles: list[str], title: int) -> None:
    """The model withdrawal form is one clause, however its blanks are laid out."""
    end = title
    for index in range(title + 1, min(len(lines), title + _LONGEST_FORM)):
        line = lines[index]
        if line.block.heading_level or line.numbering in ("section", "dotted"):
            break
        if len(line.body) < 200 and FORM_END.search(line.body.lower()):
            end = index
    if end > title:
        roles[title : end + 1] = ["heading", "start", *["continuation"] * (end - title - 1)]


def _mend_sentence(lines: Sequence[Line], roles: list[str], rest: int) -> None:
    """A sentence that goes on below an address ("... tell us / Name / Street / by a clear statement")."""
    for index in range(rest - 1, max(-1, rest - _LONGEST_ADDRESS - 2), -1):
        line = lines[index]
        if len(line.body) > 60 and roles[index] in ("start", "continuation") and line.body[-1] not in ".!?":
            roles[index + 1 : rest + 1] = ["continuation"] * (rest - index)
            return
        if len(line.body) > 60 or line.block.heading_level or line.numbering:
            return
        if roles[index] == "heading" and index == rest - 1:
            return
