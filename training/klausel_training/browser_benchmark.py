"""Times the extension in Chromium: on the terms in PAGES/terms, the pages in PAGES/other, and 1,000 clauses."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, dropwhile, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
from playwright.sync_api import BrowserContext, Frame, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from rich.console import Console
from rich.table import Table

from klausel_training.browser_rig import SAVED_PAGE_HEADERS, Answer, Site, copy_extension, launch_chromium
from klausel_training.server_process import Server

MANY_CLAUSES = 1_000
REPEATS = 10
SENTENCES = (
    "Die Lieferzeit beträgt {} Werktage ab Zahlungseingang. Wir liefern mit einem Paketdienst an Ihre Anschrift.",
    "Sie können diesen Vertrag binnen {} Tagen widerrufen. Sie tragen die Kosten der Rücksendung.",
    "Der Kaufpreis ist binnen {} Tagen fällig. Sie können per Vorkasse oder Kreditkarte bezahlen.",
    "Mängel verjähren in {} Monaten. Für Vorsatz und grobe Fahrlässigkeit haften wir unbeschränkt.",
)
# Runs in the page: notes when the frame with the first highlights has been drawn.
WATCH_PAINT = """(function wait() {
  requestAnimationFrame(() => CSS.highlights.size ? setTimeout(() => window.paintedAt = performance.now()) : wait());
})()"""
TIME_TO_PAINT = "paintedAt - performance.getEntriesByType('navigation')[0].domInteractive"


@dataclass(frozen=True)
class Task:
    """A task of the shop page's thread, in CPU milliseconds."""

    total: float
    ours: float  # the part spent in the extension's scripts
    is_frame: bool  # it lays out and paints


def _is_ours(event: dict[str, Any]) -> bool:
    """Saved pages run no scripts, so promise callbacks are ours too."""
    return event["name"] == "RunMicrotasks" or "-extension://" in event["args"].get("data", {}).get("url", "")


def _tasks(events: list[dict[str, Any]]) -> Iterator[Task]:
    timed = sorted((e for e in events if e.get("ph") == "X" and "tdur" in e), key=lambda e: (e["ts"], -e["dur"]))
    mark = next(e for e in events if e["name"] == "TimeStamp")
    timed = [event for event in timed if (event["pid"], event["tid"]) == (mark["pid"], mark["tid"])]
    for task in (event for event in timed if event["name"] == "RunTask"):
        inner = [event for event in timed if task["ts"] <= event["ts"] < task["ts"] + task["dur"]]
        ours, counted_until = 0, 0
        for event in inner:
            if event["ts"] >= counted_until and _is_ours(event):
                ours, counted_until = ours + event["tdur"], event["ts"] + event["dur"]
        yield Task(task["tdur"] / 1000, ours / 1000, any(event["name"] == "PrePaint" for event in inner))


def trace(page: Page, action: Callable[[], object]) -> list[Task]:
    """The tasks of the page's thread during `action` and the half second after it."""
    browser = page.context.browser
    assert browser
    browser.start_tracing(categories=["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"])
    action()
    page.wait_for_timeout(500)
    # Marks the thread. `page.evaluate` would first run a script of its own.
    session = page.context.new_cdp_session(page)
    session.send("Runtime.evaluate", {"expression": "console.timeStamp('page')"})
    session.detach()
    return list(_tasks(json.loads(browser.stop_tracing())["traceEvents"]))


def _sidebar(page: Page) -> Frame:
    while not (frames := [frame for frame in page.frames if frame.url.endswith("/sidebar/index.html")]):
        page.wait_for_timeout(50)
    frames[0].wait_for_selector(".sidebar[data-status=ready]")
    return frames[0]


def _many_clauses() -> bytes:
    texts = (text.format(n) for n, text in enumerate(islice(cycle(SENTENCES), MANY_CLAUSES), start=2))
    body = "".join(f"<h2>§ {n} Regelung</h2><p>{text}</p>" for n, text in enumerate(texts, start=1))
    return f"<!doctype html><title>AGB</title><h1>Allgemeine Geschäftsbedingungen</h1>{body}".encode()


def measure(context: BrowserContext, site: Site, pages: Path, limit: int | None) -> dict[str, list[float]]:
    """Milliseconds, by what was measured."""
    page = context.new_page()

    def load(content: bytes) -> None:
        site.answers["/page"] = Answer(content, headers=SAVED_PAGE_HEADERS)
        page.goto(site.url("/page"))

    def read(content: bytes) -> None:
        load(content)
        page.wait_for_function("() => CSS.highlights.size", timeout=60_000)
        _sidebar(page)

    def longest(tasks: list[Task]) -> float:
        """From our first script on, with the layouts that we cause and those that the page does."""
        return max(task.total for task in dropwhile(lambda task: task.ours < 0.1, tasks))

    def work(tasks: list[Task]) -> float:
        """Our script often runs in the frame's own task, and counts once."""
        return sum(task.ours for task in tasks) + max(task.total - task.ours for task in tasks if task.is_frame)

    terms, others = (
        [f.read_bytes() for f in sorted((pages / kind).glob("*.html"))[:limit]] for kind in ("terms", "other")
    )
    figures: dict[str, list[float]] = {}
    highlighted = _time_to_highlights(context, site, terms)
    figures["text present to highlights painted (wall)"] = list(highlighted.values())
    figures["longest task on a terms page"] = [longest(trace(page, partial(read, c))) for c in highlighted]
    figures["script on a page that is not terms"] = [
        sum(task.ours for task in trace(page, partial(load, c))) for c in others
    ]
    figures["1,000 clauses: longest task"] = [longest(trace(page, lambda: read(_many_clauses())))]
    clause, topic = (
        page.locator("p").nth(1).bounding_box(),
        _sidebar(page).locator("[data-topic^='group/'] input").first,
    )
    assert clause
    figures["1,000 clauses: click, script and frame"] = [
        work(trace(page, lambda: page.mouse.click(clause["x"] + 30, clause["y"] + 8))) for _ in range(REPEATS)
    ]
    figures["1,000 clauses: filter, script and frame"] = [work(trace(page, topic.click)) for _ in range(REPEATS)]
    return figures


def _time_to_highlights(context: BrowserContext, site: Site, terms: list[bytes]) -> dict[bytes, float]:
    """Without tracing, which slows the page. A page that gets no highlights is reported and left out."""
    page = context.new_page()
    page.add_init_script(WATCH_PAINT)
    times = {}
    for number, content in enumerate(terms, start=1):
        site.answers["/page"] = Answer(content, headers=SAVED_PAGE_HEADERS)
        page.goto(site.url("/page"))
        try:
            page.wait_for_function("() => window.paintedAt", timeout=10_000)
        except PlaywrightTimeout:
            click.echo(f"Terms page {number} got no highlights.", err=True)
            continue
        times[content] = page.evaluate(TIME_TO_PAINT)
        _sidebar(page)
    page.close()
    return times


@click.command(help=__doc__)
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--limit", type=click.IntRange(min=1), help="Take only so many pages of each folder.")
def main(pages: Path, limit: int | None) -> None:
    server = Server()
    server.start()
    try:
        with TemporaryDirectory() as name, Site() as site, sync_playwright() as playwright:
            extension = copy_extension(Path(name) / "extension", server.port)
            with launch_chromium(playwright, Path(name) / "profile", extension) as context:
                figures = measure(context, site, pages, limit)
    finally:
        server.stop()
    table = Table("ms, of CPU unless stated", "median", "worst", "runs")
    for label, times in figures.items():
        table.add_row(label, f"{median(times):.1f}", f"{max(times):.1f}", str(len(times)))
    Console().print(table)


if __name__ == "__main__":
    main()
