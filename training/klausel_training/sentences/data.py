"""The labelled sentences, each in its place on its page, so that training sees the context that serving sees."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from klausel.lang import Language
from klausel.report import Clause, Sentence
from klausel.segment.sentences import sentence_spans
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, SourceText, agb_de_clause, agb_de_rows, read_jsonl, source_text

Labels = dict[str, Any]
Origin = Literal["sample", "extra", "written"]  # scores are taken on the sample alone

_FILES: dict[Origin, str] = {"sample": "sentences.jsonl", "extra": "extra-sentences.jsonl"}


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    heading: str = ""
    span: tuple[int, int] = (0, 0)
    origin: Origin | None = None  # None for a sentence without a label, which is there as context
    type: str = ""
    party: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    group: str  # the company; folds never cut through one
    sentences: tuple[Example, ...]


def as_terms(sentences: Iterable[Example], language: Language) -> Terms:
    """Each sentence is a clause, so that it stays as it was cut."""
    return Terms(
        [Clause(each.heading, each.text, sentences=(Sentence(0, len(each.text)),)) for each in sentences], language
    )


def labelled_pages(corpora: Path, language: Language, splits: tuple[str, ...]) -> list[Page]:
    """Every document of these splits that is in the folder `corpora` and has a labelled sentence."""
    labelled: dict[tuple[str, str, str], list[Labels]] = defaultdict(list)
    for origin, name in _FILES.items():
        for line in read_jsonl(LABELS / name):
            labelled[_identity(line)] += [each | {"origin": origin} for each in line["sentences"]]
    pages = []
    for document in read_jsonl(LABELS / "topics.jsonl"):
        path, own = corpora / document["source"] / document["path"], labelled[_identity(document)]
        if own and document["language"] == language and document["split"] in splits and path.exists():
            pages.append(Page(document["group"], tuple(document_sentences(path, document, own))))
    return [page for page in pages if page.sentences]


def _identity(line: Labels) -> tuple[str, str, str]:
    return line["source"], line["path"], line["group"]


def written_sentences(language: Language) -> list[Example]:
    return [
        Example(line["text"], origin="written", type=line["type"], party=line["party"])
        for line in read_jsonl(LABELS / "written-sentences.jsonl")
        if line["language"] == language
    ]


def document_sentences(path: Path, document: Labels, labelled: list[Labels]) -> Iterator[Example]:
    """Nothing, if the file is not the text that was labelled. In AGB-DE a span counts within its row's text."""
    language = document["language"]
    if document["source"] == "agb-de":
        for row in (each["row"] for each in document["clauses"]):
            clause = agb_de_clause(agb_de_rows(path)[row])
            text, own = SourceText(clause.text), [each for each in labelled if each["row"] == row]
            if text.offsets:
                for example in _sentences(text, [[0, len(text.offsets)]], own, language):
                    yield replace(example, heading=clause.heading)
        return
    text = source_text(path)
    if document.get("length", len(text.offsets)) == len(text.offsets):
        starts = [start for start, _ in document["headings"]]
        headings = ["", *map(text.quote, document["headings"])]
        for example in _sentences(text, [each["span"] for each in document["clauses"]], labelled, language):
            yield replace(example, heading=headings[bisect_right(starts, example.span[0])])


def _sentences(text: SourceText, clauses: list[list[int]], labelled: list[Labels], language: Language) -> list[Example]:
    """The labelled sentences as they were cut, and between them the rest of the clauses as we cut it."""
    found = [
        Example(text.quote(each["span"]), "", tuple(each["span"]), each["origin"], each["type"], each["party"])
        for each in labelled
    ]
    taken = bytearray(len(text.offsets))
    for start, end in (each.span for each in found):
        taken[start:end] = b"\1" * (end - start)
    for clause in clauses:
        spans = [(start, end) for start, end in _cut(text, clause, language) if not any(taken[start:end])]
        found += [Example(text.quote(list(span)), span=span) for span in spans]
    return sorted(found, key=lambda each: each.span)


def _cut(text: SourceText, span: list[int], language: Language) -> Iterator[tuple[int, int]]:
    clause, position = text.quote(span), span[0]
    for start, end in sentence_spans(clause, language):
        length = len("".join(clause[start:end].split()))
        yield position, position + length
        position += length
