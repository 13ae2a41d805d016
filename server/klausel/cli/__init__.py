"""The command line. Its modules import the analysis only once a command runs, which keeps `--help` instant."""

from typing import TYPE_CHECKING, Any

import click

from klausel.cli.analyze import analyze
from klausel.cli.compare import compare
from klausel.cli.console import tolerate_any_encoding
from klausel.cli.serve import serve, stop
from klausel.cli.setup import autostart, doctor, extension
from klausel.cli.topics import topics
from klausel.install.command import training_install_advice

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints


def _training_commands() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="klausel.commands")


class _Commands(click.Group):
    """Our own commands, and those of `klausel_training`, which `klausel` knows only as entry points."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *sorted(_training_commands().names)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        return next((entry.load() for entry in _training_commands().select(name=cmd_name)), None)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            library = (error.name or "").partition(".")[0]
            if ctx.invoked_subcommand in self.commands or not library or library.startswith("klausel"):
                raise
            raise click.ClickException(training_install_advice(library)) from None


@click.group(
    cls=_Commands,
    commands=[serve, stop, analyze, compare, topics, extension, autostart, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="klausel", message="klausel %(version)s")
def main() -> None:
    """Shows what a shop's terms say, on your own computer."""
    tolerate_any_encoding()
