"""`klausel extension`, `klausel autostart` and `klausel doctor`"""

from contextlib import suppress
from pathlib import Path

import click

from klausel.cli.options import load_models, model_option, port_option
from klausel.install.command import command
from klausel.install.port import command_for_port, running_version, taken_advice


@click.command()
@click.option(
    "--zip",
    "zip_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Build the packages for the Chrome and Firefox stores in DIR instead.",
)
def extension(zip_folder: Path | None) -> None:
    """Build the extension, and print the folder to load."""
    from klausel.install.engine.downloads import DownloadError
    from klausel.install.packaging import complete_files, write_store_zips

    try:
        paths = write_store_zips(complete_files(), zip_folder) if zip_folder else [_build_folder()]
    except DownloadError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from None
    for path in paths:
        click.echo(path)


def _build_folder() -> Path:
    from klausel.install.engine.downloads import DownloadError
    from klausel.install.extension import built_folder
    from klausel.install.packaging import RUNTIME, complete_files, source_files, write_folder

    try:
        files = complete_files()
    except DownloadError as error:
        if (built_folder() / RUNTIME).exists():
            raise click.ClickException(f"{error}\nThe earlier build stays in {built_folder()}") from None
        click.echo(
            f"{error}\nUntil you run this again, the extension has no engine and needs: {command('serve')}", err=True
        )
        files = source_files()
    write_folder(files, built_folder())
    return built_folder()


@click.command()
@click.argument("action", type=click.Choice(["on", "off", "status"]))
@port_option
@model_option
def autostart(action: str, port: int, model: Path | None) -> None:
    """Start the server at login, with no terminal."""
    from klausel.install.autostart import AutostartError, for_this_system

    entry = for_this_system()
    try:
        if action == "on":
            _check_that_it_can_start(port, model)
            entry.turn_on(["serve", "--port", str(port), *(["--model", str(model)] if model else [])])
            click.echo(f"Autostart is on: Klausel starts now and at each login ({entry.place}).")
        elif action == "status":
            click.echo(f"Autostart is on ({entry.place})." if entry.is_on() else "Autostart is off.")
        elif entry.is_on() and not entry.turn_off():
            click.echo(f"Autostart is off. To end a server that is running now, run: {command_for_port('stop', port)}")
        else:
            click.echo("Autostart is off.")
    except (AutostartError, OSError) as error:
        raise click.ClickException(str(error)) from None


def _check_that_it_can_start(port: int, model: Path | None) -> None:
    """At login nobody would see the server's own message."""
    if not port:
        raise click.BadParameter("the extension could not find a port that changes at each login.", param_hint="--port")
    with suppress(ConnectionRefusedError):
        if running_version(port) is None:
            raise click.ClickException(taken_advice(port, "autostart on"))
    if model:
        load_models(model)


@click.command()
@port_option
@model_option
def doctor(port: int, model: Path | None) -> None:
    """Find what is wrong: the port, versions, models."""
    from klausel.install.doctor import examine

    all_fine = True
    for finding in examine(port, model):
        verdict = click.style("ok     ", fg="green") if finding.is_fine else click.style("PROBLEM", fg="red", bold=True)
        click.echo(f"{verdict}  {finding.subject:<10} {finding.message}")
        all_fine &= finding.is_fine
    if not all_fine:
        raise click.exceptions.Exit(1)
