"""Times the extension's built-in engine in Chromium, with no server, on the terms in PAGES/terms."""

import socket
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright
from rich.console import Console
from rich.table import Table

from klausel.install.packaging import complete_files, write_folder, write_store_zips
from klausel_training.benchmark.long_terms import SHAPES, long_terms
from klausel_training.browser_benchmark import TIME_TO_PAINT, WATCH_PAINT
from klausel_training.browser_rig import SAVED_PAGE_HEADERS, Answer, Site, copy_extension, launch_chromium

COLD_STARTS = 7
PATIENCE_MS = 200_000
ANALYZE = "html => chrome.runtime.sendMessage({type: 'analyze', body: {content: {html}}}).then(({status}) => status)"


class Bench:
    def __init__(self, context: BrowserContext, site: Site) -> None:
        self.context, self.site = context, site
        self.figures: defaultdict[str, list[float]] = defaultdict(list)
        children = psutil.Process().children(recursive=True)
        self.process = next(child for child in children if "--extension-process" in " ".join(child.cmdline()))

    def _cpu_ms(self) -> float:
        return 1000 * sum(self.process.cpu_times()[:2])

    def note_memory(self, when: str) -> None:
        """All that the extension's process has to itself, with its background and the sidebar."""
        self.figures[f"MB {when}"].append(self.process.memory_full_info().uss / 1e6)

    @contextmanager
    def cpu(self, label: str) -> Iterator[None]:
        """Of all threads of the extension's process, among them those that optimise its code."""
        before = self._cpu_ms()
        yield
        self.figures[f"{label}: ms of CPU"].append(self._cpu_ms() - before)

    def first_start(self) -> Page:
        start = time.perf_counter()
        with self.cpu("first start"):
            while not (found := [page for page in self.context.pages if "/welcome/" in page.url]):
                self.context.pages[0].wait_for_timeout(20)
            found[0].wait_for_selector("#example .results", timeout=PATIENCE_MS)
        self.figures["first start: ms to the example"].append(1000 * (time.perf_counter() - start))
        self.note_memory("after the first start")
        return found[0]

    def release(self, page: Page) -> None:
        """As the engine does by itself when idle."""
        page.goto("about:blank")
        self.context.service_workers[-1].evaluate("chrome.offscreen.closeDocument()")
        page.wait_for_timeout(3_000)
        self.note_memory("when released")

    def read(self, page: Page, path: Path, label: str) -> None:
        self.site.answers["/page"] = Answer(path.read_bytes(), headers=SAVED_PAGE_HEADERS)
        with self.cpu(label):
            page.goto(self.site.url("/page"))
            page.wait_for_function("() => window.paintedAt", timeout=PATIENCE_MS)
        self.figures[f"{label}: ms to highlights"].append(page.evaluate(TIME_TO_PAINT))
        page.wait_for_timeout(700)  # the sidebar asks for its suggestions
        self.note_memory(label)

    def scaling(self, own_page: Page) -> None:
        def milliseconds(html: str) -> float:
            before = self._cpu_ms()
            if (status := own_page.evaluate(ANALYZE, html)) != "ok":
                raise click.ClickException(f"The engine's answer to long terms: {status}.")
            return self._cpu_ms() - before

        for shape in SHAPES:
            short, long = (min(milliseconds(long_terms(shape, copies)) for _ in range(3)) for copies in (5, 50))
            self.figures["ten times the text: times the CPU"].append(long / short)
        self.note_memory("after those, of 250,000 characters")


def measure(bench: Bench, terms: list[Path]) -> None:
    welcome = bench.first_start()
    options = welcome.url.replace("/welcome/", "/options/")
    welcome.close()
    page = bench.context.new_page()
    page.add_init_script(WATCH_PAINT)
    for path in terms[:: max(1, len(terms) // COLD_STARTS)][:COLD_STARTS]:
        bench.release(page)
        bench.read(page, path, "cold")
    for path in terms:
        bench.read(page, path, "warm")
    page.goto(options)
    bench.scaling(page)


@click.command(help=__doc__)
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--limit", type=click.IntRange(min=1), help="Take only so many pages.")
def main(pages: Path, limit: int | None) -> None:
    with TemporaryDirectory() as name, Site() as site, socket.socket() as closed, sync_playwright() as playwright:
        folder, files = Path(name), complete_files()
        write_folder(files, folder / "built")
        closed.bind(("127.0.0.1", 0))
        extension = copy_extension(folder / "extension", closed.getsockname()[1], folder / "built")
        with launch_chromium(playwright, folder / "profile", extension) as context:
            measure(bench := Bench(context, site), sorted((pages / "terms").glob("*.html"))[:limit])
        bench.figures["MB of a zip"] = [path.stat().st_size / 1e6 for path in write_store_zips(files, folder)]
    table = Table("", "median", "worst", "runs")
    for label, values in bench.figures.items():
        table.add_row(label, f"{median(values):.1f}", f"{max(values):.1f}", str(len(values)))
    Console().print(table)


if __name__ == "__main__":
    main()
