"""The file format of a model: plain arrays in one `.npz`, with a format version of its own."""

import zipfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(str(files("klausel_models")))

Arrays = Mapping[str, NDArray[Any]]


class ModelError(Exception):
    """A model cannot be loaded. The message names the file and the cause."""


class OutdatedModelError(ModelError):
    """The file is of a format that is no longer read."""


def load_arrays(path: Path, version: int = 1, *, oldest: int | None = None) -> Arrays:
    """`version` is the file's present format. Earlier ones are read back to `oldest`, and told by "format_version"."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
        stored = int(arrays["format_version"])
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ModelError(f"{path} is missing, damaged or not a Klausel model.") from error
    if stored > version:
        raise ModelError(f"{path} was trained by a newer Klausel (format {stored}). Update Klausel.")
    if stored < (oldest or version):
        raise OutdatedModelError(f"{path} was trained by an earlier Klausel (format {stored}). Train it again.")
    return arrays


def save_arrays(path: Path, arrays: Arrays, version: int = 1) -> None:
    """Replaces `path` in one step, so that an interrupted run leaves the earlier model whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".unfinished.npz")
    np.savez_compressed(unfinished, allow_pickle=False, format_version=version, **arrays)
    unfinished.replace(path)
