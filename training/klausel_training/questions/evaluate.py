"""Scores the answers that the whole analysis gives, on the labelled documents and the saved pages."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

from klausel.analysis import Models, analyze
from klausel.questions import Search
from klausel.report import Answer
from klausel_training.cases import corpus_cases, page_cases
from klausel_training.tables import Figures

MEASURES = ("first", "three", "sure", "silent")


def misspelt(question: str) -> str:
    """Two letters in the middle of the longest word change places."""
    word = max(re.findall(r"\w+", question), key=len)
    middle = len(word) // 2
    return question.replace(word, word[: middle - 1] + word[middle - 1 : middle + 1][::-1] + word[middle + 1 :], 1)


def half_typed(question: str) -> str:
    """The last word is cut to two thirds."""
    return re.sub(r"(\w+)\W*$", lambda last: last[1][: -(-2 * len(last[1]) // 3)], question)


TYPINGS: dict[str, Callable[[str], str]] = {"": str, ", misspelt": misspelt, ", half typed": half_typed}


def evaluate(corpora: Path, models: Path, split: str) -> Figures:
    """Pages have no split, and count as test if they stand beside `corpora`."""
    loaded, cases = Models.load(models), list(corpus_cases(corpora, split))
    if split == "test":
        cases += page_cases(corpora.parent / "pages")
    rows: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        report = analyze(case.page(), loaded, force=True)
        search, overlaps = Search(report, loaded.questions()), case.overlaps(report.clauses)
        for question in (question for opinion in case.opinions for question in opinion["questions"]):
            for name, typed in TYPINGS.items():
                answer = search.answer(typed(question["text"]))
                for measure, is_right in outcomes(answer, set(question["clauses"]), overlaps):
                    rows[case.language + name][measure].append(is_right)
    return {
        row: {"questions": len(found["sure"] + found["silent"])} | {name: fmean(found[name]) for name in MEASURES}
        for row, found in sorted(rows.items())
    }


def outcomes(answer: Answer, right: set[int], overlaps: list[set[int]]) -> Iterator[tuple[str, bool]]:
    """`right` has the labelled clauses that answer, and `overlaps` those of each reported clause."""
    if right:
        hits = [not right.isdisjoint(overlaps[match.clause]) for match in answer.matches[:3]]
        yield from (("first", any(hits[:1])), ("three", any(hits)), ("sure", answer.sure))
    else:
        yield "silent", not answer.sure
