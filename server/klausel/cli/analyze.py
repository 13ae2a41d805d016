"""`klausel analyze`"""

from pathlib import Path

import click

from klausel.cli.options import load_models, model_option


@click.command()
@click.argument("inputs", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True)
@click.option("--force", is_flag=True)
@model_option
def analyze(inputs: tuple[str, ...], as_json: bool, force: bool, model: Path | None) -> None:
    """List the clauses of terms."""
    models = load_models(model)
    from klausel import analysis
    from klausel.reading import read_bytes
    from klausel.serialize import describe_crash, error_json, report_json

    types = {".pdf": "application/pdf", ".txt": "text/plain"}
    for source in inputs:
        try:
            page = read_bytes(Path(source).read_bytes(), types.get(Path(source).suffix, "text/html"))
            click.echo(report_json(analysis.analyze(page, models, force=force), source))
        except Exception as error:
            click.echo(error_json(describe_crash(error), source))
