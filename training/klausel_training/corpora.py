"""Joins our labels, which hold no text, with the downloaded corpora, which hold no labels of ours."""

import csv
import json
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import lxml.html

from klausel.lang import Language
from klausel.report import Clause

LABELS = Path(__file__).parent / "data"

_NOT_TEXT = ("head", "script", "style", "noscript", "template", "svg", "iframe", "textarea", "title")
_LINE_BREAKING = ("p", "div", "br", "li", "tr", "td", "th", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
# AGB-DE has label names pasted over some words, and placeholders that no real page has.
_AGB_DE_NOISE = re.compile(r"\b(?:prices|payment|withdrawal|conclusionOfContract):[a-z]+|personalData|<<\w+>>")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SourceText:
    """A corpus file's text, addressed as the labels address it: by characters other than whitespace."""

    text: str

    @cached_property
    def offsets(self) -> list[int]:
        return [offset for offset, character in enumerate(self.text) if not character.isspace()]

    def quote(self, span: list[int]) -> str:
        lines = self.text[self.offsets[span[0]] : self.offsets[span[1] - 1] + 1].splitlines()
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())


@dataclass(frozen=True)
class Document:
    source: str
    language: Language
    group: str  # the company; splits and folds never cut through one
    split: str
    clauses: tuple[Clause, ...]  # heading and text only
    topics: tuple[tuple[str, ...], ...]  # per clause, the main one first
    labels: dict[str, Any]  # its line of labels, for spans and rows, with the "opinions" of findings.jsonl


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def source_text(path: Path) -> SourceText:
    content = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return SourceText(json.loads(content)["Text"])
    return SourceText(_html_text(content) if path.suffix == ".html" else content)


def _html_text(markup: str) -> str:
    root = lxml.html.document_fromstring(markup.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for element in list(root.iter(*_NOT_TEXT)):
        element.drop_tree()
    for node in root.iter():
        node.tail = node.tail and re.sub(r"\s+", " ", node.tail)
        if isinstance(node.tag, str):
            node.text = node.text and re.sub(r"\s+", " ", node.text)
    for element in root.iter(*_LINE_BREAKING):
        element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    return root.text_content()


@cache
def agb_de_rows(path: Path) -> dict[int, dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {int(row["id"]): row for row in csv.DictReader(file)}


def agb_de_clause(row: dict[str, str]) -> Clause:
    return Clause(without_noise(row["title"]), without_noise(row["text"]))


def without_noise(cell: str) -> str:
    return re.sub(r"[^\S\n]+", " ", _AGB_DE_NOISE.sub("", cell)).strip()


def _spanned_clauses(text: SourceText, labels: dict[str, Any]) -> Iterator[Clause]:
    for clause in labels["clauses"]:
        above = [span for span in labels["headings"] if span[0] < clause["span"][0]]
        yield Clause(text.quote(above[-1]) if above else "", text.quote(clause["span"]))


@cache
def all_documents(corpora: Path) -> tuple[Document, ...]:
    return documents(corpora) + documents(corpora, "topics-more.jsonl")


@cache
def documents(corpora: Path, file: str = "topics.jsonl") -> tuple[Document, ...]:
    """Every labelled document whose text is in the folder `corpora`. Missing ones are reported and left out.

    The two studies stay on the first file of labels, so that their figures remain comparable.
    """
    findings = {(line["file"], line["line"]): line["opinions"] for line in read_jsonl(LABELS / "findings.jsonl")}
    found = []
    for number, labels in enumerate(read_jsonl(LABELS / file), 1):
        labels["opinions"] = findings.get((file, number), [])
        path = corpora / labels["source"] / labels["path"]
        if not path.exists():
            log.warning("Left out, because it is missing: %s", path)
            continue
        if labels["source"] == "agb-de":
            clauses = tuple(agb_de_clause(agb_de_rows(path)[clause["row"]]) for clause in labels["clauses"])
        else:
            text = source_text(path)
            if labels.get("length", len(text.offsets)) != len(text.offsets):
                log.warning("Left out, because it is not the text that was labelled: %s", path)
                continue
            clauses = tuple(_spanned_clauses(text, labels))
        topics = tuple(tuple(clause["topics"]) for clause in labels["clauses"])
        found.append(
            Document(labels["source"], labels["language"], labels["group"], labels["split"], clauses, topics, labels)
        )
    return tuple(found)
