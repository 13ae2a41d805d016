"""An item says nothing without its lead-in, nor a cell without its column's heading: under another, it is new.

So is a sentence that comes to stand under a heading such as "For businesses", or leaves it.
"""

from collections.abc import Iterator

from klausel.compare.edition import Edition
from klausel.compare.numbering import number_at
from klausel.compare.sides import Side
from klausel.compare.words import cue_words, tokens
from klausel.segment.typesetting import SetLine

_ListStyle = tuple[int, str]
"""An item's depth, and how it is counted."""
_Heading = tuple[str, ...]
"""Its words, as keys."""


def unlink_displaced(old: Side, new: Side) -> None:
    """Where neither of the two is in both editions, one was reworded into the other, which is a change of its own."""
    olds, news = (dict([*_lead_ins(side.edition), *_columns(side.edition)]) for side in (old, new))
    in_both = set(olds.values()) & set(news.values())
    for side, own, others in ((old, olds, news), (new, news, olds)):
        for word, context in own.items():
            to = side.partners[word]
            if to in others and context != others[to] and not in_both.isdisjoint((context, others[to])):
                side.partners[word] = None


def unlink_readdressed(old: Side, new: Side) -> None:
    """Only between headings that both editions have: other markup may hide one, and rewording is a change already."""
    in_both = _headings(old.edition) & _headings(new.edition)
    restricting = set(filter(_restricts, in_both))
    for headings in (_own_headings, _part_headings) if restricting else ():
        olds, news = dict(headings(old.edition)), dict(headings(new.edition))
        for side, own, others in ((old, olds, news), (new, news, olds)):
            for word, heading in own.items():
                to = side.partners[word]
                if to in others and others[to] != heading:
                    pair = {heading, others[to]}
                    side.partners[word] = None if pair <= in_both and pair & restricting else to


def _restricts(heading: _Heading) -> bool:
    return heading[0] in cue_words("conditions") or not cue_words("customers").isdisjoint(heading)


def _headings(edition: Edition) -> set[_Heading]:
    lines = zip(edition.lines, edition.line_words, strict=True)
    return {tuple(edition.keys[words.start : words.stop]) for line, words in lines if line.layout.role == "heading"}


def _own_headings(edition: Edition) -> Iterator[tuple[int, _Heading]]:
    heading: _Heading = ()
    for line, words in zip(edition.lines, edition.line_words, strict=True):
        if line.layout.role == "heading":
            heading = tuple(edition.keys[words.start : words.stop])
        elif heading and line.layout.role == "clause":
            yield from ((word, heading) for word in words)


def _part_headings(edition: Edition) -> Iterator[tuple[int, _Heading]]:
    """Only those that restrict: without markup, it is a guess how far a part reaches."""
    headings: dict[str, _Heading] = {}  # by their text
    for line, words in zip(edition.lines, edition.line_words, strict=True):
        if line.layout.role == "heading" and _restricts(heading := tuple(edition.keys[words.start : words.stop])):
            headings[line.text] = heading
        elif line.layout.role == "clause":
            above = [
                headings[text] for text in edition.report.clauses[line.clause].part.split(" › ") if text in headings
            ]
            yield from ((word, above[-1]) for word in words if above)


def _lead_ins(edition: Edition) -> Iterator[tuple[int, str]]:
    """For each word of an item, the sentence whose colon opens its list."""
    lists: dict[_ListStyle, str] = {}  # those that are open, the innermost last
    above: _ListStyle | None = None
    lead_in = ""
    for line, words in zip(edition.lines, edition.line_words, strict=True):
        style = _list_style(line)
        if style and lead_in and style != above and style not in lists:
            lists[style] = lead_in
        while lists and next(reversed(lists)) != style:
            lists.popitem()
        if style in lists:
            yield from ((word, lists[style]) for word in words)
        is_lead_in = line.text.endswith(":") and not (style and line.layout.role == "heading")
        above, lead_in = style, edition.sentence_keys[edition.words[words[-1]].sentence] * is_lead_in


def _list_style(line: SetLine) -> _ListStyle | None:
    number = None if line.layout.cells else number_at(line.layout.marker or line.text)
    return (line.layout.level, number.series) if number else None


def _columns(edition: Edition) -> Iterator[tuple[int, str]]:
    for line, words in zip(edition.lines, edition.line_words, strict=True):
        for heading, start, end in line.layout.cells:
            if key := "".join(token.key for token in tokens(heading)):
                yield from ((word, key) for word in words if start <= edition.words[word].start < end)
