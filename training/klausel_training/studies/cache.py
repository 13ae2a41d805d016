"""Keeps each finished step of a study on disk, so that an interrupted or repeated study does only what is missing."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import joblib
from threadpoolctl import threadpool_limits

SEED = 0
DEFAULT_FOLDER = Path(".cache") / "studies"

T = TypeVar("T")


@dataclass(frozen=True)
class Cache:
    """A step is known by its name and inputs (data and settings), not by its code: delete its file to run it again."""

    folder: Path = DEFAULT_FOLDER

    def get(self, name: str, inputs: object, compute: Callable[[], T]) -> T:
        path = self.folder / f"{name}-{joblib.hash(repr(inputs))[:12]}.joblib"
        if path.exists():
            return joblib.load(path)
        with threadpool_limits(1):  # threads that wait would count as CPU time
            result = compute()
        self.folder.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.part")
        joblib.dump(result, unfinished)
        unfinished.replace(path)
        return result
