"""Reads the model-written passages of `data/written-facts/`, whose README gives the notation."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from klausel.lang import LANGUAGES, Language
from klausel.lang.folding import folded
from klausel.report import Clause, FactValue
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel.rules.facts.mentions import READER_OF, mentions, value_of
from klausel.rules.facts.passages import Passage
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS
from klausel_training.findings.marks import Mark

FOLDER = LABELS / "written-facts"

_MOST_VARIANTS = 8
_HEADLESS_SHARE = 0.25  # of the variants, so that a wording is also known under any other heading
_PHRASE = re.compile(r"(?<!\w)@\w+")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_MARK = re.compile(r"\[([^\[\]→]*)→([^\[\]]+)\]")
_LABEL = re.compile(r"(?P<id>[a-z_]+)(?:=(?P<value>\w+))?(?P<limited>\*)?")


@dataclass(frozen=True)
class WrittenPassage:
    line: str  # that it is a variant of
    terms: Terms
    facts: tuple[Mark, ...]


def written_passages(folder: Path = FOLDER) -> Iterator[WrittenPassage]:
    for language in LANGUAGES:
        for path in sorted((folder / language).glob("*.txt")):
            for line in _lines(path):
                try:
                    yield from (WrittenPassage(line, *_parsed(text, language)) for text in _variants(line))
                except (ValueError, KeyError) as error:
                    raise ValueError(f"{path}: {error}, in: {line}") from None


def _lines(path: Path) -> Iterator[str]:
    phrases: dict[str, str] = {}
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        name, _, choices = line.partition(" = ")
        if _PHRASE.fullmatch(name):
            phrases[name] = _PHRASE.sub(lambda used: phrases[used[0]], f"{{{choices}}}")
        elif line.startswith("## "):
            heading = line.removeprefix("## ")
        elif line.strip() and not line.startswith("#"):
            headed = line if "▸" in line.partition("¶")[0] else f"{{{heading}}} ▹ {line}"
            yield _PHRASE.sub(lambda used: phrases[used[0]], headed)


def _variants(line: str) -> list[str]:
    chance = random.Random(line)
    decks: dict[str, list[str]] = {}

    def draw(choices: re.Match[str]) -> str:
        """Without putting back, so that few variants use every word."""
        deck = decks.setdefault(choices[1], [])
        if not deck:
            deck += choices[1].split("|")
            chance.shuffle(deck)
        return deck.pop()

    variants = []
    for _ in range(min(_MOST_VARIANTS, 2 * len(_CHOICE.findall(line)) or 1)):
        text = line
        while _CHOICE.search(text):
            text = _CHOICE.sub(draw, text)
        variants.append(text.rpartition("▹")[2] if chance.random() < _HEADLESS_SHARE else text.replace("▹", "▸"))
    return list(dict.fromkeys(variants))


def _parsed(example: str, language: Language) -> tuple[Terms, tuple[Mark, ...]]:
    clauses: list[Clause] = []
    places = []
    for part in " ".join(example.split()).split("¶"):
        heading, has_own, text = (piece.strip() for piece in part.rpartition("▸"))
        text = text.replace(" ↵ ", "\n").replace("¦", "|")
        places += [(len(clauses), 0, mark[1], mark[2]) for mark in _MARK.finditer(heading)]
        heading = _MARK.sub(r"\1", heading)
        for mark in _MARK.finditer(text):
            places.append((len(clauses), len(_MARK.sub(r"\1", text[: mark.start()])), mark[1], mark[2]))
        clauses.append(Clause(heading if has_own or not clauses else clauses[-1].heading, _MARK.sub(r"\1", text)))
    terms = Terms(clauses, language)
    marks = []
    for clause, start, words, labels in places:
        earlier = sum(sentence.start <= start for sentence in terms.clauses[clause].sentences)
        sentence = int(terms.firsts[clause]) + earlier - 1
        marks += [mark for label in labels.split(",") for mark in _marks(label, words, sentence, language)]
    return terms, tuple(marks)


def _marks(label: str, words: str, sentence: int, language: Language) -> list[Mark]:
    if not (parts := _LABEL.fullmatch(label)):
        raise ValueError(f"{label!r} is no label")
    fact = FACT_TYPES[parts["id"]]
    values: list[FactValue]
    if given := parts["value"]:
        values = [json.loads(given) if given.isdigit() or given in ("true", "false") else given]
    elif fact.measure:
        found = mentions(Passage(folded(words), "", "", "", "", False), READER_OF[fact.measure], language)
        values = list({m.reading.start: value_of(m.reading, fact.measure) for m in found}.values())
    else:
        values = [True]
    if not values:
        raise ValueError(f"no value can be read from {words!r}")
    return [Mark(fact.id, sentence, value, bool(parts["limited"])) for value in values]
