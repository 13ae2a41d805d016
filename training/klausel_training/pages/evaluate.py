"""Scores the whole analysis on the saved pages: real pages of shops, some with terms and most without."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from klausel.analysis import Models, analyze
from klausel.formats import Page, read_bytes
from klausel.limits import UnreadableInputError
from klausel_training.pages.measures import PageLabels, figures
from klausel_training.tables import Figures


class _Entry(msgspec.Struct):
    file: str
    kind: str
    language: str


@dataclass(frozen=True)
class SavedPage:
    path: Path
    kind: str  # "terms", "privacy", "product"
    language: str
    labels: PageLabels | None  # None where it is not terms

    def read(self) -> Page:
        return read_bytes(self.path.read_bytes(), "text/html")


def missing(corpora: Path) -> str | None:
    """Why there is nothing to score, if that is so."""
    if _manifest(corpora.parent).is_file():
        return None
    return f"The saved pages were not scored: {corpora.parent} has no pages/. They are not part of the download."


def evaluate(corpora: Path, models: Path, _split: str) -> Figures:
    """The saved pages have no splits."""
    if reason := missing(corpora):
        raise UnreadableInputError(reason)
    loaded = Models.load(models)
    results = [(page, analyze(page.read(), loaded)) for page in saved_pages(corpora.parent)]
    return {
        row: figures((page.labels, report) for page, report in results if row in (page.language, "all"))
        for row in (*sorted({page.language for page, _ in results}), "all")
    }


def saved_pages(data: Path) -> list[SavedPage]:
    """All but the PDFs, which have no labels."""
    manifest, pages = _manifest(data), []
    for entry in msgspec.json.decode(manifest.read_bytes(), type=list[_Entry]):
        path = manifest.parent / entry.file
        beside = path.with_suffix(".json")
        if entry.kind != "pdf":
            labels = msgspec.json.decode(beside.read_bytes(), type=PageLabels) if beside.exists() else None
            pages.append(SavedPage(path, entry.kind, entry.language, labels))
    return pages


def _manifest(data: Path) -> Path:
    return data / "pages" / "manifest.json"
