"""From a page's bytes to its JSON, warm: against the thesis's pipeline, and against ten times the text."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from importlib.resources import files
from pathlib import Path
from statistics import median

import trafilatura

from klausel.analysis import Models, analyze
from klausel.formats import read_bytes
from klausel.lang import LANGUAGES
from klausel.render.report_json import report_json
from klausel_training.studies.topics.pipeline import thesis_pipeline
from klausel_training.tables import Figures


def _report(content: bytes, models: Models) -> str:
    return report_json(analyze(read_bytes(content, "text/html"), models), "page")


def _milliseconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The quickest of a few runs, which is the least disturbed."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def beside_the_thesis(pages: Sequence[Path], corpora: Path) -> Figures:
    models, rows = Models.load(), []
    rivals = {language: thesis_pipeline(corpora, language) for language in LANGUAGES}
    for path in pages:
        content = path.read_bytes()
        language = analyze(read_bytes(content, "text/html"), models).language or "de"
        markup = content.decode(errors="replace")
        works = (
            partial(_report, content, models),
            partial(trafilatura.extract, markup),
            partial(rivals[language], markup),
        )
        rows.append([_milliseconds(work) for work in works])
    ours = [row[0] for row in rows]
    return {
        name: {
            "median ms": median(times),
            "slowest ms": max(times),
            "total, times Klausel's": sum(times) / sum(ours),
            "median page, times Klausel's": median(theirs / own for theirs, own in zip(times, ours, strict=True)),
        }
        for name, times in zip(
            ("Klausel", "trafilatura.extract alone", "thesis pipeline"), zip(*rows, strict=True), strict=True
        )
    }


def scaling() -> Figures:
    """How time and memory grow when the demo shop's terms become ten times as long, in three ways."""
    demo = (files("klausel.web") / "static/demo/agb.html").read_bytes()
    texts = [escape(block.text) for block in read_bytes(demo, "text/html").blocks]
    paragraphs = "".join(f"<p>{text}</p>" for text in texts)
    shapes: dict[str, Callable[[int], str]] = {
        "longer": lambda copies: paragraphs * copies,
        "deeper": lambda copies: f"{'<div>' * 15}{paragraphs}" * copies,
        "one paragraph": lambda copies: " ".join(texts * copies),
    }
    models, figures = Models.load(), {}
    for name, shape in shapes.items():
        small, large = (partial(_report, f"<h1>AGB</h1>{shape(copies)}".encode(), models) for copies in (5, 50))
        short, long = _milliseconds(small, 5), _milliseconds(large, 5)
        figures[name] = {
            "ms": short,
            "ms, tenfold": long,
            "time ratio": long / short,
            "memory ratio": _peak_bytes(large) / _peak_bytes(small),
        }
    return figures


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
