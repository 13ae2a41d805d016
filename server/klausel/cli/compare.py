"""`klausel compare`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from klausel.cli.options import (
    country_option,
    force_option,
    language_option,
    load_models,
    model_option,
    output_option,
    prefer_option,
)
from klausel.lang import Language

if TYPE_CHECKING:
    from klausel.compare import Comparison


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--html", "as_html", is_flag=True, help="Write one printable HTML file.")
@output_option
@force_option
@prefer_option
@country_option
@language_option
@model_option
def compare(
    old: str,
    new: str,
    as_json: bool,
    as_html: bool,
    output: Path | None,
    force: bool,
    prefer: Language | None,
    country: str | None,
    language: Language,
    model: Path | None,
) -> None:
    """Show what changed from one version of terms to another.

    OLD and NEW are files, saved copies, URLs or '-'. The exit status is 0 whether or not they differ, and 1 if one
    cannot be read.
    """
    if as_json and as_html:
        raise click.UsageError("--html does not go with --json.")
    if old == new == "-":
        raise click.UsageError("Only one of the two can be standard input.")
    models = load_models(model)
    from klausel.cli import writers
    from klausel.cli.batch import Failure, Settings, analyze_one
    from klausel.cli.inputs import one_document
    from klausel.compare import compare as compare_reports

    sources = one_document(old), one_document(new)
    writers.refuse_to_overwrite(output, sources)
    before = analyze_one(sources[0], models, Settings(model, force, prefer, country))
    prefer = prefer or (None if isinstance(before, Failure) else before.language)
    after = analyze_one(sources[1], models, Settings(model, force, prefer, country))
    with writers.open_output(output) as file:
        if not isinstance(before, Failure) and not isinstance(after, Failure):
            return _write(file, compare_reports(before, after), sources, language, as_json, as_html)
        writer = (writers.JsonWriter if as_json else writers.CopyWriter)(file, language)
        for source, result in zip(sources, (before, after), strict=True):
            if isinstance(result, Failure):
                writer.failure(result, source)
    raise click.exceptions.Exit(1)


def _write(
    file: TextIO, comparison: "Comparison", sources: tuple[str, str], language: Language, as_json: bool, as_html: bool
) -> None:
    from msgspec import to_builtins

    from klausel.checkout.addresses import public_address
    from klausel.cli.writers import MAX_WIDTH, write_html
    from klausel.render.comparison import ComparisonView

    if as_json:
        fields = to_builtins(comparison)
        named = {
            which: {"source": source, **fields[which]} for which, source in zip(("old", "new"), sources, strict=True)
        }
        print(json.dumps(fields | named), file=file)
    elif as_html:
        old, new = (public_address(source).text for source in sources)
        write_html(file, ComparisonView(comparison, (old, new), language).html())
    else:
        from rich.console import Console, Group

        Console(file=file).print(Group(*ComparisonView(comparison, sources, language).listed()), width=MAX_WIDTH)
