"""The server and the command line as users run them: in processes of their own."""

import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
import urllib3

from klausel_training.server_process import Server
from klausel_training.tables import Figures

REQUESTS = 2_000
_KLAUSEL = (sys.executable, "-m", "klausel")


def _megabytes(pid: int) -> float:
    process = psutil.Process(pid)
    return sum(member.memory_info().rss for member in (process, *process.children(recursive=True))) / 1e6


def _seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([*_KLAUSEL, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def server(pages: Sequence[Path]) -> Figures:
    running, start = Server(), time.perf_counter()
    running.start()
    ready, times, memory = time.perf_counter() - start, [], []
    try:
        for content in islice(cycle(path.read_bytes() for path in pages), REQUESTS):
            start = time.perf_counter()
            answer = urllib3.request(
                "POST", f"{running.url}/v1/analyze", body=content, headers={"Content-Type": "text/html"}
            )
            times.append((time.perf_counter() - start) * 1000)
            if answer.status != 200:
                raise RuntimeError(f"The server answered {answer.status}.")
            if len(times) % (REQUESTS // 4) == 0:
                memory.append(_megabytes(running.pid))
    finally:
        running.stop()
    return {
        "seconds until ready": {"value": ready},
        "median ms a request": {"value": median(times)},
        "95th percentile ms": {"value": quantiles(times, n=20)[-1]},
        f"MB after {REQUESTS // 4:,} requests": {"value": memory[0]},
        f"MB after {REQUESTS:,} requests": {"value": memory[-1]},
    }


def batch(pages: Sequence[Path]) -> Figures:
    with TemporaryDirectory() as folder:
        for number, path in enumerate(islice(cycle(pages), REQUESTS)):
            shutil.copyfile(path, Path(folder, f"{number:04}.html"))
        start, memory = time.perf_counter(), {}
        with subprocess.Popen([*_KLAUSEL, "analyze", "--json", folder], stdout=subprocess.PIPE) as process:
            for count, _ in enumerate(process.stdout or (), 1):
                if count in (REQUESTS // 4, REQUESTS - 100):
                    memory[f"MB in all processes at page {count:,}"] = {"value": _megabytes(process.pid)}
        seconds = time.perf_counter() - start
    return {
        "seconds for --help": {"value": median(_seconds("--help") for _ in range(5))},
        "seconds for one page": {"value": median(_seconds("analyze", "--json", str(page)) for page in pages[:5])},
        f"seconds for {REQUESTS:,} pages": {"value": seconds},
        **memory,
    }
