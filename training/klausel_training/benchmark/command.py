"""`klausel benchmark`. Its libraries are imported late: they are slow to load, and an optional extra."""

from collections.abc import Callable
from pathlib import Path

import click

from klausel.install.command import command

PARTS = ("pipeline", "scaling", "server", "questions", "batch")
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option("--data", type=click.Path(path_type=Path), default="data", help="The folder that holds corpora/.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just this part. Repeatable.")
def benchmark(folder: Path, data: Path, only: tuple[str, ...]) -> None:
    """Time Klausel and Geibel's pipeline on the pages in FOLDER."""
    parts, pages = only or PARTS, sorted(folder.glob("*.html"))
    if not pages:
        raise click.ClickException(f"{folder} holds no .html files.")
    if "pipeline" in parts and not (data / "corpora").is_dir():
        raise click.ClickException(f'The thesis\'s pipeline needs the corpora: {command("data")} --data "{data}"')

    from threadpoolctl import threadpool_limits

    from klausel_training.benchmark import in_process, processes, questions
    from klausel_training.tables import Figures, print_figures

    runs: dict[str, Callable[[], Figures]] = {
        "pipeline": lambda: in_process.beside_the_thesis(pages, data / "corpora"),
        "scaling": in_process.scaling,
        "server": lambda: processes.server(pages),
        "questions": lambda: questions.typing(pages),
        "batch": lambda: processes.batch(pages),
    }
    with threadpool_limits(1):  # as the server runs
        for part in parts:
            print_figures(part, runs[part]())
