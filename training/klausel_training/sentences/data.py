"""The labelled sentences, each in its place on its page, so that training sees the context that serving sees."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from klausel.report import Language
from klausel.sentences import sentence_spans
from klausel_training.corpora import LABELS, SourceText, read_jsonl, source_text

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
    source: str
    path: str
    group: str
    split: str
    sentences: tuple[Example, ...]


def labelled_pages(corpora: Path, language: Language, splits: tuple[str, ...]) -> list[Page]:
    """Every document of these splits that is in the folder `corpora` and has a labelled sentence."""
    labelled: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
    for origin, name in _FILES.items():
        for line in read_jsonl(LABELS / name):
            labelled[line["source"], line["path"]] += [each | {"origin": origin} for each in line["sentences"]]
    pages = []
    for document in read_jsonl(LABELS / "topics.jsonl"):
        source, path = document["source"], document["path"]
        wanted = document["language"] == language and document["split"] in splits and (source, path) in labelled
        if wanted and (corpora / source / path).exists():
            text = source_text(corpora / source / path)
            if document.get("length", len(text.offsets)) == len(text.offsets):
                sentences = page_sentences(text, document, labelled[source, path])
                pages.append(Page(source, path, document["group"], document["split"], sentences))
    return pages


def written_sentences(language: Language) -> list[Example]:
    return [
        Example(line["text"], origin="written", type=line["type"], party=line["party"])
        for line in read_jsonl(LABELS / "written-sentences.jsonl")
        if line["language"] == language
    ]


def page_sentences(text: SourceText, document: dict[str, Any], labelled: list[dict[str, Any]]) -> tuple[Example, ...]:
    """The labelled sentences as they were cut, and between them the other clauses as we cut them."""
    starts = [start for start, _ in document["headings"]]
    headings = ["", *map(text.quote, document["headings"])]
    found = [(tuple(each["span"]), each["origin"], each["type"], each["party"]) for each in labelled]
    taken = bytearray(len(text.offsets))
    for (start, end), *_ in found:
        taken[start:end] = b"\1" * (end - start)
    for clause in document["clauses"]:
        for start, end in _cut(text, clause["span"], document["language"]):
            if not any(taken[start:end]):
                found.append(((start, end), None, "", ""))
    return tuple(
        Example(text.quote(list(span)), headings[bisect_right(starts, span[0])], span, *label)
        for span, *label in sorted(found, key=lambda each: each[0])
    )


def _cut(text: SourceText, span: list[int], language: Language) -> Iterator[tuple[int, int]]:
    clause, position = text.quote(span), span[0]
    for start, end in sentence_spans(clause, language):
        length = len("".join(clause[start:end].split()))
        yield position, position + length
        position += length
