"""From words to the pieces of lines, and from those to rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from klausel.formats.page import Cell
from klausel.formats.pdf.geometry import on_one_line
from klausel.formats.pdf.words import Word


@dataclass(frozen=True, eq=False)
class Line:
    """Words on one baseline, from left to right: a whole line, or a piece of one between wide gaps or borders."""

    words: Sequence[Word]
    cells: tuple[Cell, ...] = ()  # if it is a table's row
    table: int = 0

    @cached_property
    def text(self) -> str:
        """Punctuation that was drawn at another time than its word still belongs to it."""
        spaces = (
            " " * (b.text not in ".,;:" or b.left - a.right > 0.1 * b.size)
            for a, b in zip(self.words, self.words[1:], strict=False)
        )
        return "".join(space + word.text for space, word in zip(("", *spaces), self.words, strict=True))

    @cached_property
    def _longest(self) -> Word:
        return max(self.words, key=lambda word: len(word.text))  # not a bullet or a footnote mark

    @property
    def y(self) -> float:
        return self._longest.y

    @property
    def size(self) -> float:
        return self._longest.size

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def bold(self) -> float:
        return sum(len(word.text) for word in self.words if word.bold) / sum(len(word.text) for word in self.words)

    @property
    def is_prose(self) -> bool:
        return len(self.words) >= 3 and len(self.text) >= 22


Column = list[Line]


def pieces_of(words: Iterable[Word]) -> list[Line]:
    runs: list[list[Word]] = []
    drawn = set()
    for word in words:
        # Shadows and fake bold type draw a word twice.
        x, y = round(word.left / word.size * 4), round(word.y / word.size * 4)
        if any((word.text, x + dx, y + dy) in drawn for dx in (0, -1, 1) for dy in (0, -1, 1)):
            continue
        drawn.add((word.text, x, y))
        last = runs[-1][-1] if runs and not word.opens_cell else None
        if last and abs(word.y - last.y) < 0.5 * last.size and last.left < word.left < last.right + 0.9 * last.size:
            runs[-1].append(word)
        else:
            runs.append([word])
    return [Line(run) for run in runs]


def rows_of(pieces: Iterable[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if rows and on_one_line(piece, rows[-1][0]):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def lines_of(pieces: Iterable[Line]) -> Column:
    return [
        row[0]
        if len(row) == 1
        else Line(sorted((word for piece in row for word in piece.words), key=lambda word: word.left))
        for row in rows_of(pieces)
    ]
