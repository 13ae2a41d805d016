"""From the fragments that a PDF draws to the words that a person reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from klausel.formats.pdf.geometry import on_one_line
from klausel.formats.superscripts import on_the_line

Glyph = tuple[str, str, float]
"""Character, font and width. The width tells a real "E" from a ligature that claims to be one."""

_CLOSING = ".,;:!?)"


class Type(NamedTuple):
    """How one of the PDF's text objects is set."""

    address: int  # of that object
    font: str
    size: float
    is_bold: bool
    is_white: bool
    is_invisible: bool
    angle: int  # of the writing direction, in degrees


@dataclass(slots=True, eq=False)
class Word:
    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    bold: bool
    odd_glyphs: dict[int, Glyph]  # by index: all that could be a broken ligature
    is_linked: bool = False
    opens_cell: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Fragment(Word):
    type: Type
    start: int  # among the page's characters
    after_space: bool | None  # None where only PDFium's guess parts it from the one before
    is_unseen: bool = False


def whole_words(fragments: Sequence[Fragment]) -> list[Word]:
    words: list[Word] = []
    last: Fragment | None = None
    is_open = False  # whether the last word can go on
    for fragment in _with_superscripts_lowered(fragments):
        gap = (fragment.left - last.right) / fragment.size if last and on_one_line(last, fragment) else 9
        is_open = is_open and _is_glued(fragment, gap)
        if fragment.is_unseen or not fragment.text:
            # It still takes room, or its line would seem to end there.
            if words and -0.5 < gap < 1 and on_one_line(words[-1], fragment) and last and words[-1].right >= last.right:
                words[-1].right = fragment.right
        elif is_open or (last and last.is_unseen and words and -0.5 < gap < 0.1 and fragment.text in _CLOSING):
            word = words[-1]
            word.odd_glyphs |= {len(word.text) + at: glyph for at, glyph in fragment.odd_glyphs.items()}
            word.text, word.right = word.text + fragment.text, max(word.right, fragment.right)
        else:
            words.append(
                Word(
                    fragment.text,
                    fragment.left,
                    fragment.right,
                    fragment.y,
                    fragment.size,
                    fragment.bold,
                    fragment.odd_glyphs,
                )
            )
            is_open = True
        last = fragment
    return words


def _is_glued(fragment: Fragment, gap: float) -> bool:
    return not fragment.after_space and -0.6 < gap < (0.05 if fragment.after_space is None else 1)


def _with_superscripts_lowered(fragments: Sequence[Fragment]) -> Iterator[Fragment]:
    bases = _bases(fragments)
    done = 0
    space_follows = False
    for base, group in groupby(bases):
        start, done = done, done + len(list(group))
        if base is None:
            yield replace(fragments[start], after_space=True) if space_follows else fragments[start]
            yield from fragments[start + 1 : done]
            continue
        first = fragments[start]
        before = [near for near in fragments[max(start - 12, 0) : start] if on_one_line(near, base)]
        after = [near for near in fragments[done : done + 4] if on_one_line(near, base)]
        is_apart = bool(before) and first.left - before[-1].right > 0.15 * base.size
        read = on_the_line(_text(before).strip() + " " * is_apart, _text(fragments[start:done]).strip(), _text(after))
        space_follows = read == " "
        yield replace(
            first,
            text=read.strip(),
            right=fragments[done - 1].right,
            y=base.y,
            size=base.size,
            odd_glyphs={},
            after_space=is_apart or (read.startswith(" ") and not space_follows),
        )


def _text(fragments: Sequence[Fragment]) -> str:
    return "".join(" " * (near.after_space is not False) + near.text for near in fragments if not near.is_unseen)


def _bases(fragments: Sequence[Fragment]) -> list[Fragment | None]:
    """For each that is raised, the fragment on the line that it belongs to: the one before it, or else after it."""
    bases: list[Fragment | None] = [None] * len(fragments)
    for step in (1, -1):
        indices = range(len(fragments))[::step]
        for behind, index in pairwise(indices):
            fragment, neighbour = fragments[index], fragments[behind]
            base = bases[behind] or neighbour
            if not bases[index] and 0.15 * base.size < base.y - fragment.y < 0.7 * base.size and not fragment.is_unseen:
                gap = fragment.left - neighbour.right if step > 0 else neighbour.left - fragment.right
                is_small = fragment.size < 0.9 * base.size or (step > 0 and fragment.after_space is False)
                is_initial = len(base.text) == 1 and base.size > 2 * fragment.size
                if is_small and not is_initial and not fragment.type.is_invisible and abs(gap) < 0.5 * base.size:
                    bases[index] = base
    return bases
