"""The command line. Its modules import the analysis only once a command runs, which keeps `--help` instant."""

import click

from klausel.cli.analyze import analyze
from klausel.cli.serve import serve


@click.group(commands=[analyze, serve])
def main() -> None:
    """Reads a shop's terms and sorts their clauses by topic, on your own computer."""
