"""How much of the text around a sentence a rule looks at."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import Literal, get_args

from klausel.rules.patterns import compiled
from klausel.segment.terms import Terms

Scope = Literal["sentence", "heading", "passage", "clause", "section", "terms"]
"""A passage adds the sentence before, which "this" may refer to. A clause and a section include their heading."""

SCOPES: tuple[Scope, ...] = get_args(Scope)

_UNHEADED_REACH = 2  # clauses to either side that stand in for the section of a clause without a heading


class Scopes:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        lines = [f" {text} \n" for text in terms.folded[: len(terms.sentences)]]  # so that " may " finds a last word
        self._text = "".join(lines)
        self._starts = list(accumulate(map(len, lines), initial=0))
        self._firsts: list[int] = terms.firsts.tolist()
        self._sections: list[range] = []  # of clauses, for each clause
        for heading, run in groupby(terms.clauses, lambda clause: clause.heading):
            first = len(self._sections)
            end = first + len(list(run))
            reach = end if heading else _UNHEADED_REACH
            self._sections += (range(max(first, n - reach), min(end, n + reach + 1)) for n in range(first, end))
        self._searched: dict[tuple[str, str, int, int], bool] = {}

    def holding(self, cues: Iterable[str]) -> set[int]:
        """The sentences that hold one of these strings. Far quicker than a pattern."""
        found = set()
        for cue in cues:
            position = self._text.find(cue)
            while position >= 0:
                following = bisect_right(self._starts, position)
                found.add(following - 1)
                position = self._text.find(cue, self._starts[following])
        return found

    def say(self, pattern: str, scope: Scope, sentence: int) -> bool:
        heading, first, end = self._around(scope, sentence)
        key = (pattern, heading, first, end)
        if key not in self._searched:  # else the work would grow with the square of a long section
            search = compiled(pattern).search
            text = self._text[self._starts[first] + 1 : self._starts[end]]
            self._searched[key] = bool((heading and search(heading)) or (text and search(text)))
        return self._searched[key]

    def _around(self, scope: Scope, sentence: int) -> tuple[str, int, int]:
        """A heading, and a range of sentences."""
        clause, count = int(self.terms.owners[sentence]), len(self.terms.sentences)
        heading, firsts = self.terms.folded[count + clause], self._firsts
        match scope:
            case "sentence":
                return "", sentence, sentence + 1
            case "heading":
                return heading, 0, 0
            case "passage":
                return "", max(sentence - 1, firsts[clause]), sentence + 1
            case "clause":
                return heading, firsts[clause], firsts[clause + 1]
            case "section":
                return heading, firsts[self._sections[clause].start], firsts[self._sections[clause].stop]
            case "terms":
                return "", 0, count
