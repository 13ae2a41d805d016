"""From a page's bytes to its JSON, warm: against the thesis's pipeline, and against ten times the text."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import trafilatura

from klausel.analysis import Models, analyze
from klausel.compare import compare
from klausel.formats import read_bytes, read_html
from klausel.lang import LANGUAGES
from klausel.render.report_json import report_json
from klausel.report import Report
from klausel_training.benchmark.long_terms import SHAPES, demo_texts, long_terms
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
    """How time and memory grow when the demo shop's terms become ten times as long: read, and compared."""
    models, figures = Models.load(), {}
    for shape in SHAPES:
        small, large = (partial(_report, long_terms(shape, copies).encode(), models) for copies in (5, 50))
        figures[shape] = _growth(small, large)
    return figures | _comparing(demo_texts(), models)


def _comparing(texts: list[str], models: Models) -> Figures:
    """Each paragraph occurs many times, which is the hard case for finding its counterpart."""
    edits: dict[str, Callable[[list[str]], list[str]]] = {
        "compare: numbers altered": lambda old: [text.replace("14", "30") for text in old],
        "compare: shuffled": lambda old: Random(0).sample(old, len(old)),
        "compare: most sentences edited": lambda old: [text.replace(" d", " nicht d") for text in old],
        "compare: one edited paragraph": lambda old: [" ".join(old).replace(".", "")],
    }

    def report(paragraphs: list[str]) -> Report:
        return analyze(read_html(f"<h1>AGB</h1><p>{'<p>'.join(paragraphs)}"), models, force=True)

    olds = [(texts * copies, report(texts * copies)) for copies in (5, 50)]
    return {
        name: _growth(*(partial(compare, old, report(edit(paragraphs))) for paragraphs, old in olds))
        for name, edit in edits.items()
    }


def _growth(small: Callable[[], object], large: Callable[[], object]) -> dict[str, float]:
    short, long = _milliseconds(small, 5), _milliseconds(large, 5)
    return {
        "ms": short,
        "ms, tenfold": long,
        "time ratio": long / short,
        "memory ratio": _peak_bytes(large) / _peak_bytes(small),
    }


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
