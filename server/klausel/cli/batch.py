"""Analyses many inputs and yields their results in order, holding only a few at a time."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click

from klausel.analysis import Models, analyze
from klausel.cli.inputs import STANDARD_INPUT, load
from klausel.formats import read_bytes
from klausel.lang import Language, Wording, in_every_language
from klausel.limits import UnreadableInputError
from klausel.render.report_json import crash_place, describe_crash
from klausel.report import Report

INPUTS_PER_WORKER = 100  # fewer do not earn back the time that a process takes to load the models
MAX_WORKERS = 4  # each holds its own models


@dataclass(frozen=True)
class Settings:
    model_folder: Path | None
    force: bool
    prefer: Language | None
    country: str | None = None
    explain: bool = False


@dataclass(frozen=True)
class Failure:
    cause: str  # in English, for a program
    display: Wording


def analyze_all(sources: Sequence[str], models: Models, settings: Settings) -> Iterator[Report | Failure]:
    workers = min(len(sources) // INPUTS_PER_WORKER, os.cpu_count() or 1, MAX_WORKERS)
    if workers < 2 or STANDARD_INPUT in sources:
        return (analyze_one(source, models, settings) for source in sources)
    return _in_parallel(sources, settings, workers)


def analyze_one(source: str, models: Models, settings: Settings) -> Report | Failure:
    try:
        page = read_bytes(*load(source))
        return analyze(
            page,
            models,
            force=settings.force,
            prefer=settings.prefer,
            country=settings.country,
            explain=settings.explain,
        )
    except UnreadableInputError as error:
        return Failure(str(error), error.display)
    except Exception as error:  # one input must not end the batch
        apology, place = in_every_language("errors", "crash"), crash_place(error)
        return Failure(describe_crash(error), {language: f"{words} ({place})" for language, words in apology.items()})


def _in_parallel(sources: Sequence[str], settings: Settings, workers: int) -> Iterator[Report | Failure]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    from klausel.cli.worker import start_worker

    # `Executor.map` and joblib would run ahead of a slow reader, such as a pager, and pile the reports up.
    pending: deque[Future[Report | Failure]] = deque()
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_worker) as pool:
        try:
            for source in sources:
                pending.append(pool.submit(_analyze_in_worker, source, settings))
                if len(pending) > 4 * workers:
                    yield pending.popleft().result()
            yield from (future.result() for future in pending)
        except BrokenProcessPool:
            raise click.ClickException("A worker process was ended, perhaps for lack of memory.") from None


_worker_models = cache(Models.load)


def _analyze_in_worker(source: str, settings: Settings) -> Report | Failure:
    return analyze_one(source, _worker_models(settings.model_folder, quiet=True), settings)
