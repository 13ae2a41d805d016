"""A question as the sidebar asks it: over HTTP, with the whole report, once for each letter typed."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import urllib3

from klausel.lang import language_data
from klausel_training.server_process import Server
from klausel_training.tables import Figures

_QUESTIONS = 2


def typing(pages: Sequence[Path]) -> Figures:
    running = Server()
    running.start()
    try:
        reports = (json.loads(_post(running, "analyze", page.read_bytes(), "text/html")) for page in pages)
        by_length = sorted((report for report in reports if report["clauses"]), key=_characters)
        # The very first question also loads the model.
        chosen = {
            "shortest, first of all": by_length[0],
            "median": by_length[len(by_length) // 2],
            "longest": by_length[-1],
        }
        return {name: _typed(running, report) for name, report in chosen.items()}
    finally:
        running.stop()


def _typed(running: Server, report: dict[str, Any]) -> dict[str, float]:
    questions = list(language_data(report["language"], "questions")["suggestions"].values())[:_QUESTIONS]
    typed = (question[:length] for question in questions for length in range(len(question), 0, -1))
    bodies = [json.dumps({"report": report, "question": text}, ensure_ascii=False).encode() for text in typed]
    server, times = psutil.Process(running.pid), []
    before = sum(server.cpu_times()[:2])
    for body in bodies:
        start = time.perf_counter()
        _post(running, "ask", body)
        times.append((time.perf_counter() - start) * 1000)
    processor = (sum(server.cpu_times()[:2]) - before) * 1000 / len(bodies)
    return {
        "characters": _characters(report),
        "first ms": times[0],
        "median ms": median(times),
        "slowest later ms": max(times[1:]),
        "mean ms of CPU": processor,
    }


def _characters(report: dict[str, Any]) -> int:
    return sum(len(clause["text"]) for clause in report["clauses"])


def _post(running: Server, route: str, body: bytes, media_type: str = "application/json") -> bytes:
    answer = urllib3.request("POST", f"{running.url}/v1/{route}", body=body, headers={"Content-Type": media_type})
    if answer.status != 200:
        raise RuntimeError(f"The server answered {answer.status}.")
    return answer.data
