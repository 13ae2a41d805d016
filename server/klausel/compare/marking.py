"""Two versions of a passage as one text, with the removed and the added words marked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from klausel.compare.comparison import MarkedText
from klausel.compare.edition import runs
from klausel.compare.sides import Side
from klausel.report import Match

_CONTEXT = 20  # words that are shown on either side of a change
_ISLAND = 12  # characters between two changes, which read better as part of one


class _Removal(NamedTuple):
    word: int  # of the new edition, beside which it is shown
    at: int  # in that word's line
    text: str


def marked(old: Side, old_lines: Sequence[int], new_lines: Sequence[int]) -> tuple[tuple[MarkedText, ...], list[Match]]:
    """The pieces, and the places in the new report that they are about."""
    new, words = old.other, old.other.edition.words
    removed: defaultdict[int, list[_Removal]] = defaultdict(list)
    for removal in _removed(old, old_lines, new_lines):
        removed[words[removal.word].line].append(removal)
    pieces: list[MarkedText] = []
    marks: list[Match] = []
    for index in new_lines:
        line, changed = new.edition.lines[index], runs(filter(new.is_changed, new.edition.line_words[index]))
        added = [(words[run[0]].start, words[run[-1]].end) for run in changed]
        pieces += [MarkedText("same", "\n" * bool(pieces)), *_line_pieces(line.text, added, removed[index])]
        if line.layout.role == "clause":
            gaps = [(max(0, at - 1), max(1, at)) for word, at, _ in removed[index] if not new.is_changed(word)]
            marks += (
                Match(line.clause, line.start + start, line.start + end) for start, end in sorted({*added, *gaps})
            )
    return tuple(_abridged(_without_islands(_joined(pieces)))), marks


def _line_pieces(text: str, added: Sequence[tuple[int, int]], removed: Sequence[_Removal]) -> Iterator[MarkedText]:
    edits = [*((at, at, gone) for _, at, gone in removed), *((start, end, "") for start, end in added)]
    done, is_after_removal = 0, False
    for start, end, gone in sorted(edits, key=lambda edit: edit[:2]):
        needs_space = is_after_removal and start == done and gone[:1].strip()
        yield from (MarkedText("same", text[done:start]), MarkedText("removed", f" {gone}" if needs_space else gone))
        yield MarkedText("added", text[start:end])
        done, is_after_removal = max(done, end), bool(gone[-1:].strip())
    yield MarkedText("same", text[done:])


def _removed(old: Side, old_lines: Sequence[int], new_lines: Sequence[int]) -> Iterator[_Removal]:
    """Each goes with what is left of its own sentence, or else after what stood before it."""
    new, within = old.other, set(new_lines)
    above: int | None = None  # the partner of the last word that is still there
    words = (word for line in old_lines for word in old.edition.line_words[line] if word not in old.excused)
    for _, sentence in groupby(words, lambda word: old.edition.words[word].sentence):
        parts = [list(part) for _, part in groupby(sentence, old.is_changed)]
        for index, part in enumerate(parts):
            opens = not index and old.is_changed(part[0]) and len(parts) > 1
            partners = (old.partners[word] for word in (parts[1] if opens else part))
            shown = [to for to in partners if to is not None and new.edition.words[to].line in within]
            if not old.is_changed(part[0]):
                above = shown[-1] if shown else above
            elif shown or above is None:
                yield _before(old, part, shown[0] if shown else new.edition.line_words[new_lines[0]].start)
            else:
                yield _after(old, part, above, within)


def _before(old: Side, gone: Sequence[int], word: int) -> _Removal:
    """And before any added words that lead up to it."""
    new = old.other
    start = new.edition.sentences[new.edition.words[word].sentence].start
    while word > start and new.is_changed(word - 1):
        word -= 1
    space = _lost_space(old, gone[-1] + 1) if new.is_changed(word) else " "
    return _Removal(word, new.edition.words[word].start, _text(old, gone) + space)


def _after(old: Side, gone: Sequence[int], word: int, within: set[int]) -> _Removal:
    """Or in place of the added words that follow it."""
    new, words, spaced = old.other, old.other.edition.words, _space_before(old, gone[0]) + _text(old, gone)
    if word + 1 < len(words) and words[word + 1].line in within and new.is_changed(word + 1):
        text = (spaced.lstrip() if _space_before(new, word + 1) else spaced) + _lost_space(old, gone[-1] + 1)
        return _Removal(word + 1, words[word + 1].start, text)
    return _Removal(word, words[word].end, spaced)


def _text(side: Side, words: Sequence[int]) -> str:
    places = (side.edition.words[word] for word in words)
    lines = ((line, list(own)) for line, own in groupby(places, lambda word: word.line))
    return "\n".join(side.edition.lines[line].text[own[0].start : own[-1].end] for line, own in lines)


def _space_before(side: Side, word: int) -> str:
    edition = side.edition
    return "\n" if edition.starts_line(word) else " " * (edition.words[word - 1].end < edition.words[word].start)


def _lost_space(old: Side, word: int) -> str:
    """One that stood before a word, which now follows a bracket, say."""
    to = old.partners[word] if word < len(old.partners) else None
    return " " * (to is not None and _space_before(old, word) == " " and not _space_before(old.other, to))


def _joined(pieces: Sequence[MarkedText]) -> list[MarkedText]:
    kinds = groupby((piece for piece in pieces if piece.text), lambda piece: piece.kind)
    return [MarkedText(kind, "".join(piece.text for piece in run)) for kind, run in kinds]


def _without_islands(pieces: Sequence[MarkedText]) -> Iterator[MarkedText]:
    def is_edit(index: int) -> bool:
        piece, around = pieces[index], {piece.kind for piece in pieces[max(0, index - 2) : index + 3]}
        is_island = 0 < index < len(pieces) - 1 and len(piece.text) <= _ISLAND and "\n" not in piece.text
        return piece.kind != "same" or (is_island and len(around) == 3)

    for edits, run in groupby(range(len(pieces)), is_edit):
        places = list(run)
        own = [pieces[index] for index in places]
        if not edits or len(own) == 1:
            yield from own
            continue
        gone = "".join(piece.text for piece in own if piece.kind != "added")
        if own[0].kind == "added":
            follows_word = places[0] and not pieces[places[0] - 1].text[-1].isspace()
            gone = gone.rstrip() if follows_word else gone.strip()
        yield from _joined([MarkedText("removed", re.sub(" +", " ", gone))])
        yield from _joined([MarkedText("added", piece.text) for piece in own if piece.kind != "removed"])


def _abridged(pieces: Iterator[MarkedText]) -> Iterator[MarkedText]:
    listed = list(pieces)
    for index, piece in enumerate(listed):
        words = piece.text.split(" ")
        head, tail = _CONTEXT * (index > 0), _CONTEXT * (index < len(listed) - 1)
        is_long = piece.kind == "same" and len(words) > head + tail + _CONTEXT
        yield MarkedText("same", " ".join([*words[:head], "…", *words[len(words) - tail :]])) if is_long else piece
