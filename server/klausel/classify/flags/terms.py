"""The terms as rules read them: sentences in one spelling, each within its clause and section."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from re import Pattern
from typing import Literal, get_args

from klausel.lang import Language
from klausel.report import Clause, Sentence

Scope = Literal["sentence", "passage", "heading", "clause", "section", "terms"]
SCOPES: tuple[Scope, ...] = get_args(Scope)

_READ_CHARACTERS = 4_000  # of a sentence; one that is longer is a table or a text without punctuation
_UNHEADED_REACH = 2  # clauses to either side that stand in for the section of a clause without a heading


def plain(text: str) -> str:
    """Lower case with single spaces. "ß" becomes "ss", as the Swiss write it."""
    return " ".join(text.casefold().replace("’", "'").split())


class Terms:
    """A sentence is known by its number, counted through all clauses."""

    def __init__(self, clauses: Sequence[Clause], language: Language) -> None:
        self.language = language
        self.places = [(number, sentence) for number, clause in enumerate(clauses) for sentence in clause.sentences]
        self.sentences = [plain(clauses[n].text[at.start : at.end][:_READ_CHARACTERS]) for n, at in self.places]
        lines = [f" {sentence} \n" for sentence in self.sentences]  # so that the cue " may " finds a first or last word
        self._text = "".join(lines)
        self._starts = [0, *accumulate(map(len, lines))]

        # A section is a run of clauses under one heading. Both are ranges of sentence numbers.
        self._headings: list[str] = []
        self._clauses: list[range] = []
        self._sections: list[range] = []
        end = 0
        for heading, run in groupby(clauses, lambda clause: clause.heading):
            bounds = list(accumulate((len(clause.sentences) for clause in run), initial=end))
            end = bounds[-1]
            self._clauses += map(range, bounds, bounds[1:])
            count = len(bounds) - 1
            reach = count if heading else _UNHEADED_REACH
            self._sections += (
                range(bounds[max(0, n - reach)], bounds[min(count, n + 1 + reach)]) for n in range(count)
            )
            self._headings += [plain(heading)] * count
        self._searched: dict[tuple[int, str, range], bool] = {}

    @classmethod
    def of_sentences(cls, sentences: Iterable[str], language: Language) -> "Terms":
        """For text whose clauses and sections are not known: each sentence is its own."""
        clauses = (Clause(str(n), text, sentences=(Sentence(0, len(text)),)) for n, text in enumerate(sentences))
        return cls(list(clauses), language)

    def holding(self, cues: Iterable[str]) -> set[int]:
        """The sentences that hold one of these strings. Far quicker than a pattern, so every rule starts here."""
        found = set()
        for cue in cues:
            position = self._text.find(cue)
            while position >= 0:
                following = bisect_right(self._starts, position)
                found.add(following - 1)
                position = self._text.find(cue, self._starts[following])
        return found

    def says(self, pattern: Pattern[str], scope: Scope, sentence: int) -> bool:
        """Whether the pattern occurs in that much of the text around the sentence."""
        if scope == "sentence":
            return bool(pattern.search(self.sentences[sentence]))
        clause = self.places[sentence][0]
        if scope == "passage":  # with the sentence before it, which "this" or "the period" may refer to
            first = max(sentence - 1, self._clauses[clause].start)
            return bool(pattern.search(self._text, self._starts[first], self._starts[sentence + 1]))
        heading = "" if scope == "terms" else self._headings[clause]
        around = {
            "heading": range(0),
            "clause": self._clauses[clause],
            "section": self._sections[clause],
            "terms": range(len(self.sentences)),
        }[scope]
        key = (id(pattern), heading, around)
        if key not in self._searched:  # else the work would grow with the square of a long section
            start, end = self._starts[around.start], self._starts[around.stop]
            self._searched[key] = bool(pattern.search(heading) or pattern.search(self._text, start, end))
        return self._searched[key]
