"""The paper's expert-labelled sentences, and our model-labelled ones from German shop terms."""

import csv
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from klausel_training.corpora import LABELS, read_jsonl, source_text

_DATASETS = Path("legal-sentences") / "datasets"
_NOT_RELEVANT = "Null (Not relevant)"
_ENGLISH_NAMES = {
    "Pflicht": "duty",
    "Freistellung": "indemnity",
    "Recht": "permission",
    "Verbot": "prohibition",
    "Einwendung": "objection",
    "Fortführung": "continuation",
    "Rechtsfolge": "consequence",
    "Definition": "definition",
    "Verweisung": "reference",
}
TYPES = tuple(_ENGLISH_NAMES.values())
SMALL_RENTAL_SET = 169  # the sentences labelled first have exactly the type counts that the paper gives for that set


@dataclass(frozen=True)
class Sentences:
    """Sentences in document order, with the type of each."""

    texts: tuple[str, ...]
    types: tuple[str, ...]

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Sentences":
        rows = list(pairs)
        return cls(tuple(text.strip() for text, _ in rows), tuple(kind for _, kind in rows))

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Sentences") -> "Sentences":
        return Sentences(self.texts + other.texts, self.types + other.types)

    def take(self, rows: Iterable[int]) -> "Sentences":
        return Sentences.of((self.texts[row], self.types[row]) for row in rows)


def statutes(corpora: Path, taxonomy: int = 9) -> Sentences:
    """The BGB's tenancy law in 3, 6 or 9 types. The smaller two keep their German names, and cover other sentences."""
    path = corpora / _DATASETS / f"mietrecht_sentences_{taxonomy}_classes.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        return Sentences.of((row["Text"], row["Funktion"].lower()) for row in csv.DictReader(file, delimiter=";"))


def rental_agreements(corpora: Path, first: int | None = None) -> Sentences:
    """The 312 sentences that the paper kept, or those that were labelled `first`."""
    export = json.loads((corpora / _DATASETS / "mietrecht_mietverträge_9_classes.json").read_text(encoding="utf-8"))
    texts = {document["_id"]: document["plainText"] for document in export["documents"]}
    names = {kind["_id"]: kind["name"] for kind in export["types"]}
    marks = [mark for mark in export["annotations"] if names[mark["type"]] != _NOT_RELEVANT][:first]
    return Sentences.of(
        (texts[mark["document"]][mark["start"] : mark["end"]], _ENGLISH_NAMES[names[mark["type"]]])
        for mark in sorted(marks, key=lambda mark: (mark["document"], mark["start"]))
    )


def shop_terms(corpora: Path, split: str) -> Sentences:
    """German sentences of one split, less those without legal effect, which the paper drops too."""
    pairs = []
    for labels in read_jsonl(LABELS / "sentences.jsonl"):
        path = corpora / labels["source"] / labels["path"]
        if labels["language"] == "de" and labels["split"] == split and path.exists():
            text = source_text(path)
            pairs += [(text.quote(row["span"]), row["type"]) for row in labels["sentences"] if row["type"] in TYPES]
    return Sentences.of(pairs)
