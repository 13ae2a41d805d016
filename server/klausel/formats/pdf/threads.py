"""The order in which a page is read.

Most programs draw text in that order, which settles what places alone cannot: a title that runs into the next column,
or a footer right below the first. So lines that are drawn one below the other stay together, as a thread.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from klausel.formats.numbering import NUMBER
from klausel.formats.pdf.columns import in_columns
from klausel.formats.pdf.geometry import Box, middle, on_one_line
from klausel.formats.pdf.lines import Column, Line, lines_of

_MAX_THREADS = 120
_NEAR = 4  # type sizes


@dataclass(eq=False)
class _Thread:
    pieces: list[Line] = field(default_factory=list)

    @cached_property
    def lines(self) -> Column:
        return lines_of(self.pieces)

    @cached_property
    def box(self) -> Box:
        """As wide as its usual line, which a title above a column is not."""
        lines = self.lines
        rights = sorted(line.right for line in lines)
        return Box(median(line.left for line in lines), rights[len(rights) * 2 // 3], lines[0].y, lines[-1].y)


def reading_order(pieces: list[Line]) -> tuple[list[Column], list[Column]]:
    """The columns of the page's text, and those of a sidebar."""
    threads = _threads(pieces)
    jumps = sum(abs(after.y - before.y) > 2 * _NEAR * after.size for before, after in pairwise(pieces))
    if len(threads) > _MAX_THREADS or 3 * jumps > len(pieces):
        return in_columns(pieces), []
    threads = _with_strays_returned(threads)
    aside = [lines for thread in threads if (lines := _sidebar(thread, threads))]
    gone = {word for lines in aside for line in lines for word in line.words}
    columns: list[Column] = []
    for thread in _ordered(threads):
        for column in in_columns([piece for piece in thread.pieces if piece.words[0] not in gone]):
            if columns and _goes_on_below(columns[-1], column):
                columns[-1] += column
            else:
                columns.append(column)
    return columns, aside


def _threads(pieces: Sequence[Line]) -> list[_Thread]:
    threads: list[_Thread] = []
    start = last = None  # of the last line
    for piece in pieces:
        if start and last and on_one_line(last, piece):
            # A title may stand in the margin beside its paragraph.
            is_title = last.bold > 0.9 > piece.bold and len(last.text) > 6 and piece.is_prose
            follows = piece.left > start.left and not (is_title and piece.left - last.right > last.size)
        else:
            follows = bool(start and last and _is_below(piece, start, last))
            start = piece
        if not follows:
            threads.append(_Thread())
            start = piece
        threads[-1].pieces.append(piece)
        last = piece
    return threads


def _is_below(piece: Line, start: Line, last: Line) -> bool:
    reach = _NEAR * max(piece.size, last.size)
    hang = reach if NUMBER.fullmatch(piece.text) else 0
    return 0 < piece.y - last.y < reach and piece.left < last.right + piece.size and start.left < piece.right + hang


def _with_strays_returned(threads: list[_Thread]) -> list[_Thread]:
    """Numbers, titles and single words are often drawn at another time than the text that they stand in."""
    hosts = [thread for thread in threads if len(thread.lines) > 1]
    guests: dict[_Thread, list[Line]] = {thread: [] for thread in threads}
    for thread in sorted(threads, key=lambda thread: len(thread.pieces)):
        pieces = thread.pieces + guests[thread]
        others = (host for host in hosts if host is not thread and host in guests)
        if host := next((host for host in others if all(_stands_in(piece, host) for piece in pieces[:40])), None):
            guests[host] += pieces
            del guests[thread]
    return [_Thread(thread.pieces + pieces) if pieces else thread for thread, pieces in guests.items()]


def _stands_in(piece: Line, host: _Thread) -> bool:
    if not host.box.top - piece.size / 2 < piece.y < host.box.bottom + piece.size / 2:
        return False
    reach = _NEAR * piece.size
    near = [line for line in host.lines if abs(line.y - piece.y) < 0.7 * reach]
    if NUMBER.fullmatch(piece.text):
        return any(on_one_line(line, piece) and line.left - reach < piece.left < line.right for line in near)
    return any(line.left < middle(piece) < max(line.right, host.box.right) for line in near)


def _sidebar(thread: _Thread, threads: Sequence[_Thread]) -> Column:
    """Its lines that stand beside a much wider text, if they are a menu rather than sentences."""
    for main in threads:
        box = main.box
        beside = [
            line
            for line in thread.lines
            if line.y > box.top - line.size and (line.right < box.left or line.left > box.right)
        ]
        if main is not thread and len(beside) >= 4 and beside[0].y < box.bottom and len(main.lines) >= 4:
            width = max(line.right for line in beside) - min(line.left for line in beside)
            if 2 * width < box.right - box.left and 2 * sum(line.is_prose for line in beside) < len(beside):
                return beside
    return []


def _ordered(threads: list[_Thread]) -> list[_Thread]:
    """As drawn, unless their places plainly say otherwise."""
    ordered: list[_Thread] = []
    for thread in threads:
        place = next((index for index, other in enumerate(ordered) if _comes_before(thread.box, other.box)), None)
        ordered.insert(len(ordered) if place is None else place, thread)
    return ordered


def _comes_before(box: Box, other: Box) -> bool:
    if box.left < other.right and other.left < box.right:
        return box.bottom < other.top
    shared = min(box.bottom, other.bottom) - max(box.top, other.top)
    return box.right <= other.left and shared > 0.5 * min(box.height, other.height) - 1


def _goes_on_below(above: Column, below: Column) -> bool:
    last, first = above[-1], below[0]
    return (
        first.y > last.y
        and abs(min(line.left for line in above) - min(line.left for line in below)) < _NEAR * last.size
    )
