"""Questions with the sentences that answer them. The files in data/questions/ are described in the model's card."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from klausel.classify.topics.taxonomy import topic_of
from klausel.lang import LANGUAGES, Language, Wording
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.findings.marks import MarkedTerms, marked_terms

FOLDER = LABELS / "questions"
SUBJECT_KINDS = ("topics", "facts", "flags")
_UNTOUCHED_EVERY = 5  # most topics are missing from most terms, and all their questions would swamp the answered ones


class Origin(Enum):
    LABELLED = auto()  # from findings.jsonl, with every clause that answers it, or none
    WRITTEN = auto()  # for one sentence; others may answer it too
    GENERAL = auto()  # for a topic, fact or flag, and so for every document that has it


@dataclass(frozen=True)
class Example:
    wording: Wording  # as asked, and translated
    sentences: tuple[int, ...]  # all those of a clause, where only the clause is labelled; none if the terms do not say
    origin: Origin


@dataclass(frozen=True, eq=False)
class AskedTerms:
    terms: Terms
    company: str
    examples: tuple[Example, ...]

    def of_origin(self, *origins: Origin) -> list[Example]:
        return [example for example in self.examples if example.origin in origins]


@cache
def general_questions() -> list[dict[str, Any]]:
    return read_jsonl(FOLDER / "general.jsonl")


@cache
def translations() -> dict[tuple[Language, str], Wording]:
    """Of the labelled questions, by language and text."""
    lines = read_jsonl(FOLDER / "translated.jsonl")
    return {(line["original"], line[line["original"]]): wording_of(line) for line in lines}


def glossary(language: Language) -> dict[str, str]:
    """Words of shops' terms, with their meaning in the language that the teacher knows best."""
    path = FOLDER / f"glossary-{language}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return dict(line.split("\t") for line in lines)


def wording_of(line: dict[str, Any]) -> Wording:
    return {language: line[language] for language in LANGUAGES if language in line}


def asked_terms(corpora: Path, splits: Sequence[str]) -> list[AskedTerms]:
    written = defaultdict(list)
    for line in read_jsonl(FOLDER / "written.jsonl"):
        written[line["path"], line["group"]].append(line)
    found = []
    for marked in marked_terms(corpora):
        document = marked.document
        if document.split in splits and marked.terms.sentences:
            own = written[f"{document.source}/{document.labels['path']}", document.group]
            examples = (*_labelled(marked), *(_written(line, marked.terms) for line in own), *_general(marked))
            found.append(AskedTerms(marked.terms, document.group, examples))
    return found


def _labelled(marked: MarkedTerms) -> Iterator[Example]:
    language = marked.terms.language
    for opinion in marked.document.labels["opinions"]:
        for question in opinion["questions"]:
            wording = translations().get((language, question["text"]), {language: question["text"]})
            sentences = np.flatnonzero(np.isin(marked.terms.owners, question["clauses"]))
            if len(sentences) or not question["clauses"]:
                yield Example(wording, tuple(sentences.tolist()), Origin.LABELLED)


def _written(line: dict[str, Any], terms: Terms) -> Example:
    clause = terms.clauses[line["clause"]]
    starts = [len("".join(clause.text[: sentence.start].split())) for sentence in clause.sentences]
    place = bisect_right(starts, sum(line["at"]) // 2) - 1
    return Example(wording_of(line), (int(terms.firsts[line["clause"]]) + place,), Origin.WRITTEN)


def _general(marked: MarkedTerms) -> Iterator[Example]:
    stating: dict[tuple[str, str], list[int]] = defaultdict(list)
    for clause, topics in enumerate(marked.document.topics):
        for topic in () if clause in marked.business_clauses else topics:
            stating["topics", topic] += range(*marked.terms.firsts[clause : clause + 2])
    for kind, marks in (("facts", marked.facts), ("flags", marked.flags)):
        for mark in marks:
            stating[kind, mark.id].append(mark.sentence)
    touched = {topic_of(topic) for topics in marked.document.topics for topic in topics}
    for number, line in enumerate(general_questions(), len(marked.terms.sentences)):
        subjects = ((kind, name) for kind in SUBJECT_KINDS for name in line.get(kind, ()))
        if sentences := {sentence for subject in subjects for sentence in stating.get(subject, ())}:
            yield Example(wording_of(line), tuple(sorted(sentences)), Origin.GENERAL)
        elif "topics" in line and touched.isdisjoint(map(topic_of, line["topics"])) and number % _UNTOUCHED_EVERY == 0:
            yield Example(wording_of(line), (), Origin.GENERAL)
