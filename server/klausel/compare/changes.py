"""From changed words to the clauses, headings and remarks that were added, removed or changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from klausel.classify.topics import taxonomy
from klausel.compare.comparison import Change, Excerpt, MarkedText, Outcome
from klausel.compare.marking import marked
from klausel.compare.messages import message, placed
from klausel.compare.sides import Side
from klausel.report import Match

_AKIN = 0.3  # the share of a passage's words that another must hold, to be shown with it
_SHORT = 8  # words; a passage this short that gives way to another is changed, even if they share no word

_Node = tuple[bool, int]
"""A passage: whether it is of the new edition, and its number."""


class _Passages:
    """Those of one side: each clause, and each line that is in none."""

    def __init__(self, side: Side) -> None:
        self.side, edition = side, side.edition
        numbered = groupby(
            enumerate(edition.lines), lambda pair: (pair[1].clause, pair[1].layout.role != "clause" and pair[0] + 1)
        )
        self.lines = [[index for index, _ in run] for _, run in numbered]
        self.words = [range(edition.line_words[own[0]].start, edition.line_words[own[-1]].stop) for own in self.lines]
        self.of_word = [passage for passage, words in enumerate(self.words) for _ in words]
        self.changed = [passage for passage, words in enumerate(self.words) if any(map(side.is_changed, words))]

    def role(self, passage: int) -> str:
        return self.side.edition.lines[self.lines[passage][0]].layout.role

    def counterparts(self, passage: int, other: "_Passages") -> list[int]:
        words, partners = self.words[passage], self.side.partners
        shared = Counter(other.of_word[to] for word in words if (to := partners[word]) is not None)
        akin = [to for to, count in shared.items() if count >= _AKIN * min(len(words), len(other.words[to]))]
        return akin or [to for to, _ in shared.most_common(1)] or self._stand_in(passage, other)

    def _stand_in(self, passage: int, other: "_Passages") -> list[int]:
        words = self.words[passage]
        before, after = self.side.partner(words.start - 1), self.side.partner(words.stop)
        if before is None or after is None or after <= before + 1:
            return []
        facing = other.of_word[before + 1]
        is_alike = self.role(passage) == other.role(facing) and max(len(words), after - before - 1) <= _SHORT
        is_whole = other.words[facing] == range(before + 1, after) and other.side.is_free(other.words[facing])
        return [facing] if is_whole and is_alike else []


def changes(old: Side, new: Side) -> tuple[Change, ...]:
    passages = _Passages(old), _Passages(new)
    found = [
        _change(
            old, *([line for one in own for line in of.lines[one]] for own, of in zip(group, passages, strict=True))
        )
        for group in _groups(passages)
    ]
    ranks = {topic: rank for rank, topic in enumerate(taxonomy.entries())}
    return tuple(sorted(found, key=lambda change: (ranks.get(change.topic, len(ranks)), change.topic)))


def _groups(passages: tuple[_Passages, _Passages]) -> Iterator[tuple[list[int], list[int]]]:
    """The old and the new passages of each change."""
    links: defaultdict[_Node, set[_Node]] = defaultdict(set)
    for is_new in (True, False):
        for passage in passages[is_new].changed:
            links[is_new, passage].update(())
            for to in passages[is_new].counterparts(passage, passages[not is_new]):
                links[is_new, passage].add((not is_new, to))
                links[not is_new, to].add((is_new, passage))
    lone = {node for node, linked in links.items() if not linked}
    for is_new, passage in lone:  # a heading comes and goes with its clause
        if passages[is_new].role(passage) == "heading" and (is_new, passage + 1) in lone:
            links[is_new, passage].add((is_new, passage + 1))
            links[is_new, passage + 1].add((is_new, passage))
    for start in sorted(links, key=lambda node: (not node[0], node[1])):
        group, pending = [], [start]
        while pending:
            if (node := pending.pop()) in links:
                group.append(node)
                pending += links.pop(node)
        if group:
            yield sorted(one for is_new, one in group if not is_new), sorted(one for is_new, one in group if is_new)


def _change(old: Side, old_lines: Sequence[int], new_lines: Sequence[int]) -> Change:
    new = old.other
    before, after = _excerpt(old, old_lines), _excerpt(new, new_lines)
    topic = _topic(new, new_lines) if after else _topic(old, old_lines)
    kind: Outcome = "changed" if before and after else "added" if after else "removed"
    citations = dict.fromkeys(side.citation for side in (before, after) if side and side.citation)
    display = placed(message(f"passage_{kind}"), " → ".join(citations))
    if kind == "changed":
        pieces, marks = marked(old, old_lines, new_lines)
    else:
        pieces = tuple(MarkedText(kind, side.text) for side in (before, after) if side)
        lines = (line for line in map(new.edition.lines.__getitem__, new_lines) if line.layout.role == "clause")
        marks = [Match(line.clause, line.start, line.start + len(line.text)) for line in lines]
    return Change(kind, topic, display, before, after, pieces, tuple(marks))


def _excerpt(side: Side, numbers: Sequence[int]) -> Excerpt | None:
    if not (lines := [side.edition.lines[number] for number in numbers]):
        return None
    clause, text = side.edition.report.clauses[lines[0].clause], "\n".join(line.text for line in lines)
    if any(line.layout.role == "clause" for line in lines):
        return Excerpt(lines[0].clause, clause.citation, clause.heading, text)
    return Excerpt(lines[0].clause, "", "", text)


def _topic(side: Side, numbers: Sequence[int]) -> str:
    """A remark, such as the date, is not about the clause beside it; but a table's headings are."""
    line = side.edition.lines[numbers[-1]]
    clause = side.edition.report.clauses[line.clause]
    is_apart = line.layout.role in ("remark", "signpost") and bool(line.layout.text)
    return taxonomy.topic_of(clause.topics[0].id) if clause.topics and not is_apart else taxonomy.OTHER
