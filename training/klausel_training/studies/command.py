"""`klausel study`. The studies' libraries are imported late: they are slow to load, and an optional extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from klausel_training.studies.cache import Cache
    from klausel_training.studies.page import Page

_EXTRA = ("gensim", "keras", "matplotlib", "num2words", "spacy", "spacy_lookups_data", "tensorflow")
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def study() -> None:
    """Rerun the two papers' experiments, and write their tables and plots."""


def _options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--quick", is_flag=True, help="Train every model on a small sample, to see that all of it runs."),
        click.option("--cache", type=_FOLDER, default=".cache/studies", show_default=True, help="For finished runs."),
        click.option("--out", type=_FOLDER, help="For the page.  [default: docs; with --quick, quick/ in the cache]"),
        click.option("--data", type=_FOLDER, default="data", show_default=True, help="The folder that holds corpora/."),
    ):
        command = option(command)
    return command


@study.command()
@_options
def topics(data: Path, out: Path | None, cache: Path, quick: bool) -> None:
    """Compare the ten topic classifiers of Geibel (2020)."""
    with _session("topics", data, out, cache, quick) as (corpora, runs, page):
        from klausel_training.corpora import documents
        from klausel_training.studies.topics.study import run_study

        run_study(documents(corpora), runs, page, quick=quick)


@study.command()
@_options
def sentences(data: Path, out: Path | None, cache: Path, quick: bool) -> None:
    """Compare the sentence classifiers of Glaser et al. (2018), and test how far they travel."""
    with _session("sentences", data, out, cache, quick) as (corpora, runs, page):
        from klausel_training.studies.sentences.lab import Lab
        from klausel_training.studies.sentences.study import run_study

        run_study(Lab.load(corpora, runs, quick=quick), page)


@contextmanager
def _session(
    name: str, data: Path, out: Path | None, cache: Path, quick: bool
) -> Iterator[tuple[Path, "Cache", "Page"]]:
    """Checks what a study needs, hands it its folders, and writes and shows its page once it has finished."""
    if missing := [module for module in _EXTRA if not find_spec(module)]:
        raise click.ClickException(
            f"The studies need the training extra, and {', '.join(missing)} cannot be found. "
            'Install it with: pip install "klausel[training]"'
        )
    advice = "`klausel data` downloads the corpora; --data names the folder that holds them."
    if not (data / "corpora").is_dir():
        raise click.ClickException(f"{data} has no folder corpora. {advice}")

    from rich.console import Console
    from rich.markdown import Markdown

    from klausel_training.studies.cache import Cache
    from klausel_training.studies.page import Page

    page = Page((out or (cache / "quick" if quick else Path("docs"))) / f"study-{name}.md")
    try:
        yield data / "corpora", Cache(cache), page
        page.write()
    except FileNotFoundError as error:
        raise click.ClickException(f"{error} {advice}") from error
    except OSError as error:
        raise click.ClickException(str(error)) from error
    Console().print(Markdown(f"{page.blocks['data']}\n\n{page.blocks['summary']}"))
    click.echo(f"{'From a sample only' if quick else 'All tables and plots'}: {page.path}")
