"""Options that several commands share."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klausel.cli.console import user_language
from klausel.install.port import DEFAULT_PORT
from klausel.lang import LANGUAGES

if TYPE_CHECKING:
    from klausel.analysis import Models

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=DEFAULT_PORT,
    help=f"The server's port (default: {DEFAULT_PORT}).",
)
model_option = click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="A folder written by 'klausel train', to use instead of the shipped models.",
)
output_option = click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
force_option = click.option("--force", is_flag=True, help="Read an input even if it does not look like terms.")
prefer_option = click.option(
    "--prefer", type=click.Choice(LANGUAGES), help="Which half of a page in two languages to read."
)
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    default=user_language,
    help="The language of names and explanations (default: the system's).",
)


def _country_code(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (len(code) == 2 and code.isascii() and code.isalpha()):
        raise click.BadParameter(f"{code!r} is not a country's two-letter code, such as AT or GB.")
    return code and code.upper()


country_option = click.option(
    "--country", metavar="CODE", callback=_country_code, help="Where you live, such as AT (default: unknown)."
)


def load_models(folder: Path | None) -> "Models":
    # Read when NumPy is first imported. Our matrices are small: more threads only spin and take memory.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    with _kept_for_good():
        from klausel.analysis import Models
        from klausel.inference.weights import ModelError

        try:
            return Models.load(folder)
        except ModelError as error:
            raise click.ClickException(str(error)) from None


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """Modules and models live as long as the process, so the garbage collector need never look at them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
