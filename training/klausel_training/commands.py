"""`klausel data`, `train` and `evaluate`. Each imports its work only once it runs, which keeps `--help` instant."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import click

from klausel.install.command import command

GITHUB = "https://raw.githubusercontent.com"
TRAINED = ("reader", "topics", "sentences", "audience", "facts", "flags", "questions")
EVALUATED = ("reader", "topics", "sentences", "audience", "facts", "flags", "questions", "pages")

_data_option = click.option(
    "--data",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    metavar="DIR",
    help="The folder that holds corpora/ (default: data).",
)
clauses_option = click.option(
    "--clauses",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="CSV",
    help="Your own labelled clauses, in place of the corpora: columns text, topics and optionally heading, document.",
)


@click.command()
@_data_option
@click.option("--mirror", default=GITHUB, metavar="URL", help="A host with GitHub's raw file layout, to use instead.")
def data(folder: Path, mirror: str) -> None:
    """Download the corpora, and check their hashes."""
    from rich.console import Console
    from rich.progress import track

    from klausel_training.corpora import LABELS
    from klausel_training.download import DownloadError, download, remote_files

    files, corpora, console = remote_files(LABELS / "sources.json"), folder / "corpora", Console(stderr=True)
    kept = 0
    try:
        outcomes = download(files, corpora, mirror)
        for outcome in track(outcomes, "Downloading", len(files), console=console, disable=not console.is_terminal):
            kept += not outcome.problem
            if outcome.problem:
                click.echo(f"Left out {outcome.file.name}: {outcome.problem}.", err=True)
    except (DownloadError, OSError) as error:
        raise click.ClickException(f"{error} Run the command again to go on from here.") from None
    if not kept:
        raise click.ClickException(f"{mirror} has none of the {len(files)} files.")
    click.echo(f"{kept} of {len(files)} files are in {corpora}, with the recorded hashes.")


@click.command()
@_data_option
@clauses_option
@click.option("--own-labels", is_flag=True, help="Accept topics in the CSV that are not in Klausel's taxonomy.")
@click.option("--only", type=click.Choice(TRAINED), multiple=True, help="Train just this model. Repeatable.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write the models (default: over the shipped ones). Required with --clauses.",
)
def train(folder: Path, clauses: Path | None, own_labels: bool, only: tuple[str, ...], out: Path | None) -> None:
    """Train the models, or a topic model on your own clauses."""
    from klausel.inference.weights import SHIPPED

    _check_only_topics(clauses, only)
    if own_labels and not clauses:
        raise click.UsageError("--own-labels needs --clauses CSV, the file that has them.")
    if clauses and not out:
        raise click.UsageError("--clauses needs --out DIR, a folder for your model. The shipped one stays as it is.")
    with _refusals():
        if clauses and out:
            _train_own(clauses, own_labels, out)
        else:
            corpora = _corpora(folder)
            with _all_or_nothing(out or SHIPPED) as unfinished:
                for name in only or TRAINED:
                    click.echo(f"Training: {name}", err=True)
                    import_module(f"klausel_training.{name}.train").train(corpora, unfinished)
    click.echo(f'Done. Use it with: {command("serve")} --model "{out}"' if out else f"Done. Rebuilt in {SHIPPED}")


@click.command()
@_data_option
@clauses_option
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A folder written by 'klausel train' (default: the shipped models).",
)
@click.option("--only", type=click.Choice(EVALUATED), multiple=True, help="Score just this stage. Repeatable.")
@click.option("--split", type=click.Choice(["train", "validation", "test"]), help="Of the corpora (default: test).")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of tables.")
def evaluate(
    folder: Path, clauses: Path | None, model: Path | None, only: tuple[str, ...], split: str | None, as_json: bool
) -> None:
    """Score the models, or a topic model on your own clauses."""
    import json

    from klausel.inference.weights import SHIPPED
    from klausel_training.tables import print_figures

    _check_only_topics(clauses, only)
    if clauses and split:
        raise click.UsageError("--split chooses among the corpora. With --clauses, the whole file is scored.")
    with _refusals():
        model = model or SHIPPED
        present = [name for name in TRAINED if (model / f"{name}.npz").exists()]
        if not present:
            raise click.ClickException(f"{model} holds no Klausel model. `klausel train` writes one.")
        if clauses:
            from klausel_training.topics.evaluate import evaluate_file

            results = {"topics": evaluate_file(clauses, model)}
        else:
            corpora = _corpora(folder)
            results = {
                name: import_module(f"klausel_training.{name}.evaluate").evaluate(corpora, model, split or "test")
                for name in only or (_all_that_can_be_scored(corpora) if len(present) == len(TRAINED) else present)
            }
    if as_json:
        click.echo(json.dumps(results))
    else:
        for name, rows in results.items():
            print_figures(name, rows)


def _all_that_can_be_scored(corpora: Path) -> list[str]:
    from klausel_training.pages.evaluate import missing

    if no_pages := missing(corpora):
        click.echo(no_pages, err=True)
    return [name for name in EVALUATED if not (name == "pages" and no_pages)]


def _train_own(clauses: Path, own_labels: bool, out: Path) -> None:
    from klausel_training.tables import print_figures
    from klausel_training.topics.spreadsheet import read_spreadsheet
    from klausel_training.topics.train import train_on

    documents = read_spreadsheet(clauses, own_labels=own_labels)
    with _all_or_nothing(out) as unfinished:
        figures = train_on(documents, unfinished)
    print_figures("topics, cross-validated", figures)


def _check_only_topics(clauses: Path | None, only: tuple[str, ...]) -> None:
    if clauses and set(only) - {"topics"}:
        raise click.UsageError("--clauses holds topics, so it cannot be used for the other models.")


def _corpora(folder: Path) -> Path:
    """A few files may have vanished upstream. A download that broke off must not replace good models."""
    from klausel_training.corpora import LABELS
    from klausel_training.download import remote_files

    corpora, files = folder / "corpora", remote_files(LABELS / "sources.json")
    if (present := sum((corpora / file.name).is_file() for file in files)) < len(files) / 2:
        raise click.ClickException(
            f'{corpora} holds {present} of {len(files)} files. Download them with: {command("data")} --data "{folder}"'
        )
    return corpora


@contextmanager
def _all_or_nothing(out: Path) -> Iterator[Path]:
    """A folder to train into. Its files replace those in `out` only once all of them are finished."""
    from tempfile import TemporaryDirectory

    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unfinished-", dir=out) as unfinished:
        yield Path(unfinished)
        for path in Path(unfinished).iterdir():
            path.replace(out / path.name)


@contextmanager
def _refusals() -> Iterator[None]:
    from klausel.inference.weights import ModelError
    from klausel.limits import UnreadableInputError

    try:
        yield
    except (UnreadableInputError, ModelError, OSError) as error:
        raise click.ClickException(str(error)) from None
