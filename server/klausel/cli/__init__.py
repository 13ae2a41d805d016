"""The command line. Its modules import the analysis only once a command runs, which keeps `--help` instant."""

from importlib.metadata import entry_points

import click

from klausel.cli.analyze import analyze
from klausel.cli.console import tolerate_any_encoding
from klausel.cli.serve import serve
from klausel.cli.setup import autostart, doctor, extension
from klausel.cli.topics import topics

_PLUGINS = "klausel.commands"


class _Commands(click.Group):
    """Our own commands, and those of `klausel_training`, which `klausel` knows only as entry points."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *sorted(entry_points(group=_PLUGINS).names)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        return next((plugin.load() for plugin in entry_points(group=_PLUGINS, name=cmd_name)), None)


@click.group(
    cls=_Commands,
    commands=[serve, analyze, topics, extension, autostart, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="klausel", message="klausel %(version)s")
def main() -> None:
    """Reads a shop's terms and sorts their clauses by topic, on your own computer."""
    tolerate_any_encoding()
