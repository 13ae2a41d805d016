"""`klausel extension`, `klausel autostart` and `klausel doctor`"""

from pathlib import Path

import click

from klausel.cli.options import model_option, port_option


@click.command()
@click.option(
    "--zip",
    "zip_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Build the packages for the Chrome and Firefox stores in DIR instead.",
)
def extension(zip_folder: Path | None) -> None:
    """Print the folder to load into the browser."""
    from klausel.install.extension import build_store_zips, extension_folder

    try:
        paths = build_store_zips(extension_folder(), zip_folder) if zip_folder else [extension_folder()]
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from None
    for path in paths:
        click.echo(path)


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
            entry.turn_on(["serve", "--port", str(port), *(["--model", str(model)] if model else [])])
            click.echo(f"Autostart is on: Klausel starts now and at each login ({entry.place}).")
        elif action == "status":
            click.echo(f"Autostart is on ({entry.place})." if entry.is_on() else "Autostart is off.")
        elif entry.is_on() and not entry.turn_off():
            click.echo("Autostart is off. A server that is running now keeps running until you log out.")
        else:
            click.echo("Autostart is off.")
    except (AutostartError, OSError) as error:
        raise click.ClickException(str(error)) from None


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
