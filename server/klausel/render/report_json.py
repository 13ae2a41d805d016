"""A report as the JSON object that the command line prints and the server answers."""

import json
import traceback
from pathlib import Path

from msgspec import to_builtins

from klausel.report import Report


def report_json(report: Report, source: str) -> str:
    """One line of pure ASCII, so that it survives any console and any pipe."""
    return json.dumps({"source": source, **to_builtins(report)}, allow_nan=False)


def error_json(error: str, source: str) -> str:
    return json.dumps({"source": source, "error": error})


def describe_crash(error: Exception) -> str:
    return f"Klausel failed on this input, which is a bug in Klausel: {crash_place(error)}."


def crash_place(error: Exception) -> str:
    """Says what failed and where, but leaves out the exception's message, which may quote the page."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {places}"
