"""Words that only one edition has, because of how it is laid out."""

from collections.abc import Iterator
from itertools import groupby

from klausel.compare.numbering import number_at
from klausel.compare.sides import Side
from klausel.compare.words import PUNCTUATION, starts_with_measure

_STOPS = frozenset(".;!?")


def excuse_harmless(side: Side) -> None:
    edition = side.edition
    optional = {"signpost", "heading", "remark"} if side.other.edition.has_only_clauses else {"signpost"}
    for words in _gaps_in_lines(side):
        is_line = edition.starts_line(words[0]) and edition.ends_line(words[-1])
        is_optional = is_line and edition.line_of(words[0]).layout.role in optional
        if is_optional or _is_numbering(side, words) or _is_at_a_break(side, words):
            side.excused.update(words)


def _gaps_in_lines(side: Side) -> Iterator[range]:
    for gap in side.gaps():
        for _, run in groupby(gap, lambda word: side.edition.words[word].line):
            members = list(run)
            yield range(members[0], members[-1] + 1)


def _neighbours(side: Side, words: range) -> list[int | None]:
    """The partners of the word before these and of the one after."""
    places = words.start - 1, words.stop
    return [side.partners[place] if 0 <= place < len(side.partners) else None for place in places]


def _is_at_a_break(side: Side, words: range) -> bool:
    """A line break or a table's cell does the work of punctuation."""
    edition, other, (before, after) = side.edition, side.other.edition, _neighbours(side, words)
    return PUNCTUATION.issuperset(edition.keys[words.start : words.stop]) and (
        edition.starts_line(words[0])
        or edition.ends_line(words[-1])
        or (before is not None and (other.ends_line(before) or bool(other.line_of(before).layout.cells)))
        or (after is not None and other.starts_line(after))
    )


def _is_numbering(side: Side, words: range) -> bool:
    """Which was not taken for that here: because it stands amid a line, or has no peers."""
    edition, other, (_, after) = side.edition, side.other, _neighbours(side, words)
    if after is None or edition.ends_line(words[-1]):
        return False
    if edition.key_of(words).strip(".,;") == other.edition.numbering.get(after, " ").strip("."):
        return True
    text, start, end = edition.line_of(words[0]).text, edition.words[words[0]].start, edition.words[words[-1]].end
    opens_sentence = edition.starts_line(words[0]) or edition.keys[words.start - 1] in _STOPS
    number = number_at(text[start : start + 40])
    if not (opens_sentence and number and number.style != "bare" and start + len(number.text) >= end):
        return False
    is_replaced = not other.edition.starts_line(after) and other.partners[after - 1] is None
    return not is_replaced and not starts_with_measure(text, end)
