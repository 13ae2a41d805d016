"""From lines to paragraphs and headings, also across the end of a column or page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, Cell, clean
from klausel.formats.pdf.lines import Column, Line
from klausel.formats.superscripts import without_raised_digits
from klausel.formats.tables import row_text
from klausel.formats.wrapping import Joiner, breaks_off, ends_sentence, looks_like_heading, opens_item

_MAX_HEADING = 200
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPELLING = str.maketrans(_LIGATURES | {"‐": "-", "\ufffe": "-"})
_HYPHEN = re.compile("-\xad‐|\xad$")  # macOS writes one hyphen as three
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff]")


@dataclass(frozen=True, slots=True)
class _Setting:
    """A line, and how it is set in its column."""

    text: str
    line: Line
    bold: float
    room: float  # up to the right margin
    indent: float
    drop: float | None  # from the baseline above, in type sizes; None at the top of a column


def paragraphs(columns: Sequence[Column]) -> tuple[Block, ...]:
    lines = [
        setting
        for column, right in zip(columns, _margins(columns), strict=True)
        for setting in _settings(column, right)
    ]
    if not lines:
        return ()
    sizes: Counter[float] = Counter()
    for setting in lines:
        sizes[round(setting.line.size, 1)] += len(setting.text)
    body_size = sizes.most_common(1)[0][0]
    leading = _leading(lines)

    groups = [[lines[0]]]
    for previous, setting in pairwise(lines):
        if _continues(previous, setting, leading):
            groups[-1].append(setting)
        else:
            groups.append([setting])
    joiner = Joiner(setting.text for setting in lines)
    return tuple(_block(group, joiner, body_size, leading) for group in groups)


def spelt_out(text: str) -> str:
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium gives halves
    return clean(without_raised_digits(_SYMBOL_BULLET.sub("•", _HYPHEN.sub("-", whole).translate(_SPELLING))))


def _left(column: Column) -> float:
    """Near the outermost, but not swayed by a stray line."""
    return sorted(line.left for line in column)[len(column) // 20]


def _margins(columns: Sequence[Column]) -> list[float]:
    """Each one's right margin. A few lines do not show theirs, so they take that of a full column in the same place."""
    own = [sorted((line.right for line in column), reverse=True)[len(column) // 10] for column in columns]
    places = [round(_left(column) / 10) for column in columns]
    is_full = [sum(line.is_prose for line in column) >= 4 for column in columns]
    known = {place: right for place, right, full in zip(places, own, is_full, strict=True) if full}
    return [
        right if full else max(right, known.get(place, right))
        for place, right, full in zip(places, own, is_full, strict=True)
    ]


def _settings(column: Column, right: float) -> Iterator[_Setting]:
    left = _left(column)
    above = None
    for line in column:
        if text := spelt_out(line.text):
            drop = None if above is None else (line.y - above.y) / max(line.size, above.size)
            yield _Setting(text, line, line.bold, right - line.right, line.left - left, drop)
            above = line


def _leading(lines: Sequence[_Setting]) -> float:
    """The usual distance between the lines of one paragraph."""
    drops = sorted(b.drop for a, b in pairwise(lines) if b.drop and a.line.is_prose and not ends_sentence(a.text))
    return drops[len(drops) // 3] if drops else 1.2


def _is_set_apart(setting: _Setting, leading: float) -> bool:
    return setting.drop is not None and setting.drop > leading + 0.22


def _continues(previous: _Setting, setting: _Setting, leading: float) -> bool:
    before, line = previous.line, setting.line
    if before.cells or line.cells or abs(before.size - line.size) > 0.08 * line.size:
        return False
    if opens_item(previous.text, setting.text):
        return False
    numbered = bool(NUMBER.match(setting.text))
    runs_on = breaks_off(previous.text, setting.text) and not numbered
    if runs_on and previous.text.endswith("-"):
        return True
    if previous.bold > 0.9 and setting.bold < 0.1:
        return runs_on and setting.text[0].islower() and _was_full(previous, line)
    if _is_set_apart(setting, leading):
        return runs_on and setting.text[0].islower() and before.is_prose and _was_full(previous, line)
    if not _was_full(previous, line):  # broken by hand, or at a margin that is not the column's
        is_title = previous.bold > 0.9 and setting.bold > 0.9 and len(previous.text.rpartition(" ")[2]) < 5
        return runs_on and (is_title or (before.is_prose and previous.room < before.right - before.left))
    turns_bold = setting.bold > 0.9 and previous.bold < 0.5
    if not ends_sentence(previous.text):
        return not (_number_hangs(setting) or (turns_bold and numbered))
    is_heading = previous.text[-1] == "." and setting.room > line.right - line.left and looks_like_heading(setting.text)
    is_indented = setting.indent > previous.indent + 0.8 * line.size and not NUMBER.match(previous.text)
    return not (turns_bold or is_heading or is_indented)


def _was_full(previous: _Setting, following: Line) -> bool:
    """Whether the next word had no room left on this line."""
    word = following.words[0]
    return previous.room < word.right - word.left + previous.line.size


def _number_hangs(setting: _Setting) -> bool:
    """A tab, wider than the line's other spaces, follows a list's number but never a cited one."""
    gaps = [b.left - a.right for a, b in pairwise(setting.line.words[:3])]
    return len(gaps) == 2 and gaps[0] > 1.5 * gaps[1] > 0 and bool(NUMBER.fullmatch(setting.line.words[0].text))


def _block(group: Sequence[_Setting], joiner: Joiner, body_size: float, leading: float) -> Block:
    first = group[0]
    if cells := tuple(Cell(*map(spelt_out, cell)) for cell in first.line.cells):
        return Block(row_text(cells), in_cell=True, cells=cells, table=first.line.table)
    text = joiner.join([setting.text for setting in group])
    words = [word for setting in group for word in setting.line.words]
    scale = first.line.size / body_size
    level = 1 if scale > 1.5 else 2 if scale > 1.25 else 3 if scale > 1.08 else 0
    return Block(
        text,
        heading_level=level if len(text) <= _MAX_HEADING and not text.endswith(".") else 0,
        bold=sum(setting.bold * len(setting.text) for setting in group) / sum(len(s.text) for s in group),
        linked=sum(len(word.text) for word in words if word.is_linked) / sum(len(word.text) for word in words),
        same_paragraph=first.drop is not None and not _is_set_apart(first, leading),
    )
