"""`klausel study`. The studies' libraries are imported late: they are slow to load, and an optional extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klausel.install.command import command
from klausel_training.commands import clauses_option

if TYPE_CHECKING:
    from klausel_training.studies.cache import Cache
    from klausel_training.studies.page import Page

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def study() -> None:
    """Rerun the two papers' experiments, with tables and plots."""


def _options(function: Callable[..., None]) -> Callable[..., None]:
    folders = {
        "--cache": (".cache/studies", "Where finished runs are kept (default: .cache/studies)."),
        "--out": (None, "Where the page goes (default: docs; for a sample or your own clauses, out/ in the cache)."),
        "--data": ("data", "The folder that holds corpora/ (default: data)."),
    }
    function = click.option("--quick", is_flag=True, help="Train every model on a small sample only.")(function)
    for name, (default, description) in folders.items():
        function = click.option(name, type=_FOLDER, default=default, metavar="DIR", help=description)(function)
    return function


@study.command()
@_options
@clauses_option
def topics(data: Path, out: Path | None, cache: Path, quick: bool, clauses: Path | None) -> None:
    """Compare the ten topic classifiers of Geibel (2020)."""
    with _session("topics", out, cache, quick=quick, own_data=bool(clauses)) as (runs, page):
        from klausel_training.corpora import documents
        from klausel_training.studies.topics.study import study_corpora, study_spreadsheet

        if clauses:
            study_spreadsheet(clauses, runs, page, quick=quick)
        else:
            study_corpora(documents(_corpora(data)), runs, page, quick=quick)


@study.command()
@_options
def sentences(data: Path, out: Path | None, cache: Path, quick: bool) -> None:
    """Compare the sentence classifiers of Glaser et al. (2018), and test how far they travel."""
    with _session("sentences", out, cache, quick=quick) as (runs, page):
        from klausel_training.studies.sentences.lab import Lab
        from klausel_training.studies.sentences.study import run_study

        run_study(Lab.load(_corpora(data), runs, quick=quick), page)


def _get_data() -> str:
    return f"`{command('data')}` downloads the corpora; --data names the folder that holds them."


def _corpora(data: Path) -> Path:
    if not (data / "corpora").is_dir():
        raise click.ClickException(f"There is no folder {data / 'corpora'}. {_get_data()}")
    return data / "corpora"


@contextmanager
def _session(
    name: str, out: Path | None, cache: Path, *, quick: bool, own_data: bool = False
) -> Iterator[tuple["Cache", "Page"]]:
    """Hands a study its cache and its page, and writes and shows the page once the study has finished."""
    from rich.console import Console
    from rich.markdown import Markdown

    from klausel.limits import UnreadableInputError
    from klausel_training.studies.cache import Cache
    from klausel_training.studies.page import Page

    page = Page((out or (cache / "out" if quick or own_data else Path("docs"))) / f"study-{name}.md")
    try:
        for folder in (cache, page.path.parent):  # a folder that cannot be made should not cost a whole study
            folder.mkdir(parents=True, exist_ok=True)
        yield Cache(cache), page
        if quick:
            page.blocks["summary"] += "\n\n**From a small sample: this shows that the study runs, and nothing more.**"
        page.write()
    except FileNotFoundError as error:
        raise click.ClickException(f"{error} {_get_data()}") from error
    except (OSError, UnreadableInputError) as error:
        raise click.ClickException(str(error)) from error
    Console().print(Markdown(f"{page.blocks['data']}\n\n{page.blocks['summary']}"))
    click.echo(f"All tables and plots: {page.path}")
