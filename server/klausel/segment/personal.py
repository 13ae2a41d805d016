"""Finds the shopper's own details, where an order confirmation or a checkout has them beside the terms."""

import re
from collections.abc import Sequence

import numpy as np

from klausel.segment.cues import Title, cue
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line, Mask

_LONGEST_ADDRESS = 7  # lines
_PREAMBLE = 1_000  # characters that read like terms, as those on payment in an order confirmation do
_POSTCODE = re.compile(r"(?<![\d-]-)\b\d{4,5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z\d] [A-Z\d]{3,4}\b")

_opening = cue(lambda file: f"{file.personal.greeting}|{file.personal.reference}")
_address_label = cue(lambda file: file.personal.address)


def personal_lines(lines: Sequence[Line], scores: LineScores) -> Mask:
    """Greetings, order numbers and addresses; and if the terms' title comes after such a line, all before the title."""
    marked = np.zeros(len(lines), dtype=np.bool_)
    for index, line in enumerate(lines):
        if _opening().match(line.folded):
            marked[index] = True
        elif _address_label().match(line.folded):
            marked[index : _address_end(lines, index)] = True
    legal = np.cumsum(scores.lengths * scores.terms)
    marked &= np.minimum(legal, legal[-1] - legal) < _PREAMBLE  # amid the terms, an address is the seller's
    if marked.any():
        early = range(int(marked.argmax()), int(np.searchsorted(legal, 0.4 * legal[-1])) + 1)
        last = max(index for index in early if marked[index]) if early else 0
        titles = (i for i in early if i > last and lines[i].title is Title.TERMS and not lines[i].is_sentence)
        marked[: next((title for title in titles if not lines[title].number), 0)] = True
    return marked


def _address_end(lines: Sequence[Line], label: int) -> int:
    """Without a postcode below it, "Delivery address" heads a section of the terms."""
    end = label + 1
    while end < min(len(lines), label + _LONGEST_ADDRESS) and len(lines[end].body) < 100:
        if lines[end].is_sentence or lines[end].title or lines[end].block.heading_level or lines[end].block.cells:
            break
        end += 1
    return end if any(_POSTCODE.search(line.body) for line in lines[label:end]) else label
