"""Figures as plain text: a table for each run of rows that have the same measures."""

from collections.abc import Mapping
from itertools import groupby

import click

from klausel.render.terminal import inert

Figures = dict[str, dict[str, float]]
"""Row name -> measure -> value."""


def print_figures(title: str, rows: Mapping[str, Mapping[str, float]]) -> None:
    for measures, run in groupby(rows.items(), key=lambda row: tuple(row[1])):
        table = [[title, *measures], *([inert(name), *map(_cell, figures.values())] for name, figures in run)]
        first, *others = (max(map(len, column)) for column in zip(*table, strict=True))
        for number, (name, *cells) in enumerate(table):
            click.secho("  ".join([name.ljust(first), *map(str.rjust, cells, others)]), bold=number == 0)
        click.echo()


def _cell(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.3f}"
