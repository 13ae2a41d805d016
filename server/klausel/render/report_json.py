"""A report as the JSON object that the command line prints and the server answers."""

import json
import traceback
from pathlib import Path
from typing import Any

from klausel.report import Report


def _fields(record: Any) -> dict[str, Any]:
    # Shallow on purpose: the C encoder does the walking, several times faster than `dataclasses.asdict`.
    return {name: getattr(record, name) for name in record.__slots__}


def report_json(report: Report, source: str) -> str:
    """One line of pure ASCII, so that it survives any console and any pipe."""
    return json.dumps({"source": source, **_fields(report)}, default=_fields, allow_nan=False)


def error_json(error: str, source: str) -> str:
    return json.dumps({"source": source, "error": error})


def describe_crash(error: Exception) -> str:
    """Says what failed and where, but leaves out the exception's message, which may quote the page."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"Klausel failed on this input, which is a bug in Klausel: {type(error).__name__} at {places}."
