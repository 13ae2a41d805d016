"""One version of the terms as a single run of words, whatever its markup and its clauses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from klausel.compare.numbering import numbering_spans
from klausel.compare.words import Token, cell_tokens, tokens
from klausel.report import LayoutLine, Report
from klausel.segment.typesetting import SetLine, set_lines

_SHORTEST_CONTENTS = 3  # lines
_IN_CONTENTS = "\1"  # keeps a table of contents from standing in for the headings that it repeats


class WordPlace(NamedTuple):
    line: int
    start: int  # in its line
    end: int
    sentence: int


class Edition:
    """A sentence is also a heading, an item or a row: the least that may move without being a change."""

    def __init__(self, report: Report, documents: Sequence[range]) -> None:
        """`documents` are the clauses of each that is compared."""
        self.report, self.documents = report, documents
        self.lines: list[SetLine] = []
        self.keys: list[str] = []
        self.words: list[WordPlace] = []
        self.line_words: list[range] = []
        self.numbering: dict[int, str] = {}
        """What counts a clause or an item, by the word after it."""
        own = [report.clauses[clause] for clauses in documents for clause in clauses]
        self.has_only_clauses = any(c.heading for c in own) and not any(c.layout for c in own)
        """As a copy or a report of release 0.1.0 has."""
        self._starts: list[int] = []
        self._cuts: list[int] = []  # where the sentences of the clause at hand start, the next one last
        for clauses in documents:
            lines = list(_with_table_heads(set_lines(report.clauses[clauses.start : clauses.stop], clauses.start)))
            self._add(list(_each_part_once(lines)) if self.has_only_clauses else lines)
        self.sentences = [range(start, end) for start, end in pairwise([*self._starts, len(self.words)])]
        self.sentence_keys = [self.key_of(sentence) for sentence in self.sentences]
        self.offsets = list(accumulate(map(len, self.sentence_keys), initial=0))
        self.stream = "".join(self.sentence_keys)

    def key_of(self, words: range) -> str:
        """Without spaces, so that a word is the same however it is hyphenated."""
        return "".join(self.keys[words.start : words.stop])

    def line_of(self, word: int) -> SetLine:
        return self.lines[self.words[word].line]

    def starts_line(self, word: int) -> bool:
        return word == self.line_words[self.words[word].line].start

    def ends_line(self, word: int) -> bool:
        return word == self.line_words[self.words[word].line].stop - 1

    def _add(self, lines: Sequence[SetLine]) -> None:
        spans = numbering_spans(lines)
        worded = [_tokens(line, spans[index]) for index, line in enumerate(lines)]
        contents = _contents(lines, ["".join(token.key for token in own) for own in worded])
        for index, (line, own) in enumerate(zip(lines, worded, strict=True)):
            if index in contents:
                line = line._replace(layout=replace(line.layout, role="signpost"))
                own = [token._replace(key=_IN_CONTENTS + token.key) for token in own]
            if own:
                self._add_line(line, own, spans[index])

    def _add_line(self, line: SetLine, own: Sequence[Token], numbering: Sequence[tuple[int, int]]) -> None:
        is_prose = line.layout.role == "clause" and not line.layout.cells
        if line.layout.role == "clause" and not line.start:
            self._cuts = sorted(
                (sentence.start for sentence in self.report.clauses[line.clause].sentences), reverse=True
            )
        first, numbers = len(self.words), list(reversed(numbering))
        for key, start, end in own:
            is_first = len(self.words) == first
            while is_prose and self._cuts and self._cuts[-1] <= line.start + start:
                self._cuts.pop()
                is_first = True
            while numbers and numbers[-1][1] <= start:
                at = len(self.words)
                self.numbering[at] = self.numbering.get(at, "") + "".join(
                    t.key for t in tokens(line.text, *numbers.pop())
                )
            if is_first:
                self._starts.append(len(self.words))
            self.keys.append(key)
            self.words.append(WordPlace(len(self.lines), start, end, len(self._starts) - 1))
        self.lines.append(line)
        self.line_words.append(range(first, len(self.words)))


def _with_table_heads(lines: Iterator[SetLine]) -> Iterator[SetLine]:
    """A table's headings count once, as they do where it is written as plain lines."""
    seen = {""}
    for line in lines:
        headings = (part for heading, _, _ in line.layout.cells for part in heading.split(" / "))
        if (head := " | ".join(filter(None, headings))) not in seen:
            seen.add(head)
            yield SetLine(LayoutLine("remark"), head, line.clause)
        yield line


def _each_part_once(lines: Sequence[SetLine]) -> Iterator[SetLine]:
    """Where headings are known only from the clauses, one that stands above others comes again with each of them."""
    seen: set[str] = set()
    for line, below in pairwise(lines):
        is_part = line.layout.role == below.layout.role == "heading"
        texts = [text for text in line.text.split(" › ") if text not in seen] if is_part else [line.text]
        seen.update(texts)
        yield from (line._replace(text=text) for text in texts)
    yield from lines[-1:]


def _tokens(line: SetLine, numbering: Sequence[tuple[int, int]]) -> list[Token]:
    if cells := line.layout.cells:
        return [token for _, start, end in cells for token in cell_tokens(line.text, start, end)]
    edges = [0, *(edge for span in numbering for edge in span), len(line.text)]
    parts = zip(edges[::2], edges[1::2], strict=True)
    return [token for start, end in parts for token in tokens(line.text, start, end)]


def _contents(lines: Sequence[SetLine], keys: Sequence[str]) -> set[int]:
    """The lines of a table of contents: links among which one repeats a heading, or several lines that all do.

    So is a heading that comes again and has no text, where the reader has left out the others.
    """
    headings = {key: index for index, key in enumerate(keys) if lines[index].layout.role == "heading"}
    repeating = {index for index, key in enumerate(keys) if headings.get(key, index) > index}
    repeating |= {index + 1 for index in repeating if index + 2 in repeating}  # one whose heading was reworded
    links = runs(index for index, line in enumerate(lines) if line.layout.role == "signpost")
    lists = [run for run in runs(sorted(repeating)) if len(run) >= _SHORTEST_CONTENTS]
    rest = {index for index in repeating if lines[index].layout.role == lines[index + 1].layout.role == "heading"}
    return rest.union(*lists, *(run for run in links if not repeating.isdisjoint(run)))


def runs(numbers: Iterable[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        members = [number for _, number in run]
        yield range(members[0], members[-1] + 1)
