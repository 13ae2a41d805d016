"""A reader leaves out what a person does not see and adds what the layout says, but positions count the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from klausel.formats.page import clean, ink
from klausel.report import Clause, Edit


def ink_length(text: str) -> int:
    return len(ink(clean(text)))


class EditedText:
    """Text that is put together from a source's, with a record of where the two differ."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.edits: list[Edit] = []
        self._length = self._counted_parts = 0

    def keep(self, text: str, edits: Sequence[Edit] = ()) -> None:
        """`edits` are those that `text` has had already."""
        for at, left_out, added in edits:
            self.edits.append((self._position() + at, left_out, added))
        self.parts.append(text)

    def add(self, text: str) -> None:
        self.replace("", text)

    def replace(self, written: str, read: str) -> None:
        counts = ink_length(written), ink_length(read)
        self.keep(read, [(0, *counts)] if any(counts) and ink(written) != ink(read) else ())

    def _position(self) -> int:
        """Counted only on demand, since most text has no edit."""
        self._length += ink_length("".join(self.parts[self._counted_parts :]))
        self._counted_parts = len(self.parts)
        return self._length


def in_source(clauses: Sequence[Clause], edits: Sequence[Edit]) -> tuple[Clause, ...]:
    """The clauses, whose spans count the blocks' ink, with spans that count the source's and with their own edits."""
    places = [at for at, _, _ in edits]
    shifts = [0, *accumulate(left_out - added for _, left_out, added in edits)]

    def placed(clause: Clause) -> Clause:
        start, end = clause.span
        first, last = bisect_left(places, start), bisect_left(places, end)
        while first < min(last, bisect_right(places, start)) and not edits[first][2]:
            first += 1  # what is left out before its first character is not part of it
        own = tuple((at - start, left_out, added) for at, left_out, added in edits[first:last])
        return replace(clause, span=(start + shifts[first], end + shifts[last]), edits=own)

    return tuple(map(placed, clauses) if edits else clauses)
