"""Options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from klausel.models import Models

HOST = "127.0.0.1"
DEFAULT_PORT = 8437

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=DEFAULT_PORT,
    show_default=True,
    help="The server's port.",
)
model_option = click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="A folder written by 'klausel train', to use instead of the shipped models.",
)


def load_models(folder: Path | None) -> "Models":
    # Read when NumPy is first imported. Our matrices are small: more threads only spin and take memory.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    from klausel.models import Models
    from klausel.weights import ModelError

    try:
        return Models.load(folder)
    except ModelError as error:
        raise click.ClickException(str(error)) from None
