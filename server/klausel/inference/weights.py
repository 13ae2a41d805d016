"""The file format of a model: plain arrays in one `.npz`, with a format version."""

import zipfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1
SHIPPED = Path(str(files("klausel_models")))

Arrays = Mapping[str, NDArray[Any]]


class ModelError(Exception):
    """A model cannot be loaded. The message names the file and the cause."""


def load_arrays(path: Path) -> Arrays:
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
        version = int(arrays.pop("format_version"))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ModelError(f"{path} is missing, damaged or not a Klausel model.") from error
    if version > FORMAT_VERSION:
        raise ModelError(f"{path} was trained by a newer Klausel (format {version}). Update Klausel.")
    return arrays


def save_arrays(path: Path, arrays: Arrays) -> None:
    """Replaces `path` in one step, so that an interrupted run leaves the earlier model whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".unfinished.npz")
    np.savez_compressed(unfinished, allow_pickle=False, format_version=FORMAT_VERSION, **arrays)
    unfinished.replace(path)
