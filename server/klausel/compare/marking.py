"""Two versions of a passage as one text, with the removed and the added words marked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from klausel.compare.comparison import Piece
from klausel.compare.edition import runs
from klausel.compare.sides import Side
from klausel.report import Match

_CONTEXT = 20  # words that are shown on either side of a change
_ISLAND = 12  # characters between two changes, which read better as part of one


def changed_runs(side: Side, line: int) -> Iterator[range]:
    return runs(filter(side.is_changed, side.edition.line_words[line]))


def marked(old: Side, old_lines: Sequence[int], new_lines: Sequence[int]) -> tuple[tuple[Piece, ...], list[Match]]:
    """The pieces, and the places in the new report that they are about."""
    new = old.other
    removed = _removed(old, old_lines, new_lines)
    pieces: list[Piece] = []
    marks: list[Match] = []
    for index in new_lines:
        line, done = new.edition.lines[index], 0
        words = new.edition.words
        added = [(words[run[0]].start, words[run[-1]].end, "") for run in changed_runs(new, index)]
        pieces.append(Piece("same", "\n" * bool(pieces)))
        for start, end, gone in sorted([*(edit[1:] for edit in removed[index]), *added], key=lambda edit: edit[:2]):
            pieces += [
                Piece("same", line.text[done:start]),
                Piece("removed", gone),
                Piece("added", line.text[start:end]),
            ]
            done = max(done, end)
        pieces.append(Piece("same", line.text[done:]))
        if line.layout.role == "clause":
            gaps = (at for word, at, *_ in removed[index] if not new.is_changed(word))
            beside = [(max(0, at - 1), max(1, at)) for at in gaps]
            spans = sorted([*(edit[:2] for edit in added), *beside])
            marks += (Match(line.clause, line.start + start, line.start + end) for start, end in spans)
    return tuple(_abridged(_without_islands(_joined(pieces)))), marks


def _removed(
    old: Side, old_lines: Sequence[int], new_lines: Sequence[int]
) -> dict[int, list[tuple[int, int, int, str]]]:
    """By new line: the word beside each removed text, its place twice, and the text."""
    new, within = old.other.edition, set(new_lines)
    found: defaultdict[int, list[tuple[int, int, int, str]]] = defaultdict(list)
    words = [word for line in old_lines for word in old.edition.line_words[line] if word not in old.excused]
    above: int | None = None
    for is_changed, run in groupby(words, old.is_changed):
        own = list(run)
        if not is_changed:
            partners = (old.partners[word] for word in reversed(own))
            above = next((to for to in partners if to is not None and new.words[to].line in within), above)
            continue
        text = _text(old, own)
        after = new.line_words[new_lines[0]].start if above is None else above + 1
        if after < len(new.words) and new.words[after].line in within and old.other.is_changed(after):
            word, at = after, new.words[after].start
            text = text if _space_before(old.other, after) else _space_before(old, own[0]) + text
        elif above is None:
            word, at, text = after, new.words[after].start, f"{text} "
        else:
            word, at, text = above, new.words[above].end, _space_before(old, own[0]) + text
        found[new.words[word].line].append((word, at, at, text))
    return found


def _text(side: Side, words: Sequence[int]) -> str:
    places = (side.edition.words[word] for word in words)
    lines = ((line, list(own)) for line, own in groupby(places, lambda word: word.line))
    return "\n".join(side.edition.lines[line].text[own[0].start : own[-1].end] for line, own in lines)


def _space_before(side: Side, word: int) -> str:
    edition = side.edition
    return "\n" if edition.starts_line(word) else " " * (edition.words[word - 1].end < edition.words[word].start)


def _joined(pieces: Sequence[Piece]) -> list[Piece]:
    kinds = groupby((piece for piece in pieces if piece.text), lambda piece: piece.kind)
    return [Piece(kind, "".join(piece.text for piece in run)) for kind, run in kinds]


def _without_islands(pieces: Sequence[Piece]) -> Iterator[Piece]:
    def is_edit(index: int) -> bool:
        piece, around = pieces[index], {piece.kind for piece in pieces[max(0, index - 2) : index + 3]}
        is_island = 0 < index < len(pieces) - 1 and len(piece.text) <= _ISLAND and "\n" not in piece.text
        return piece.kind != "same" or (is_island and len(around) == 3)

    for edits, run in groupby(range(len(pieces)), is_edit):
        own = [pieces[index] for index in run]
        if not edits or len(own) == 1:
            yield from own
            continue
        gone = "".join(piece.text for piece in own if piece.kind != "added")
        yield from _joined([Piece("removed", re.sub(" +", " ", gone.strip() if own[0].kind == "added" else gone))])
        yield from _joined([Piece("added", piece.text) for piece in own if piece.kind != "removed"])


def _abridged(pieces: Iterator[Piece]) -> Iterator[Piece]:
    listed = list(pieces)
    for index, piece in enumerate(listed):
        words = piece.text.split(" ")
        head, tail = _CONTEXT * (index > 0), _CONTEXT * (index < len(listed) - 1)
        is_long = piece.kind == "same" and len(words) > head + tail + _CONTEXT
        yield Piece("same", " ".join([*words[:head], "…", *words[len(words) - tail :]])) if is_long else piece
