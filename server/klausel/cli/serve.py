"""`klausel serve` and `klausel stop`"""

import errno
import socket
from contextlib import suppress
from pathlib import Path

import click

from klausel.cli.options import load_models, model_option, port_option
from klausel.install.port import HOST, command_for_port, running_version, taken_advice


@click.command()
@port_option
@model_option
def serve(port: int, model: Path | None) -> None:
    """Start the local server that the browser extension talks to."""
    # Listening comes first: a busy port shows at once, and an early request waits instead of being refused.
    with _listen(port) as listener:
        models = load_models(model)
        from klausel.web.app import create_app
        from klausel.web.server import open_server
        from klausel.web.stopping import stopping
        from klausel.web.thread_queues import ThreadQueues

        app = create_app(models, ThreadQueues())
        app.register_blueprint(stopping)
        server = open_server(app, listener)
        click.echo(f"Klausel is running at http://{HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it).")
        click.echo("Open that address to see how to add the extension to your browser.")
        server.run()


@click.command()
@port_option
def stop(port: int) -> None:
    """End the running server, also one that autostart began."""
    from klausel.install.stop import stop_server

    try:
        version = running_version(port)
    except ConnectionRefusedError:
        click.echo(f"Klausel is not running on port {port}.")
        return
    if version is None:
        raise click.ClickException(f"Another program has port {port}, so nothing was stopped.")
    try:
        has_stopped = stop_server(port)
    except OSError as error:
        raise click.ClickException(f"{error.filename} cannot be written: {error.strerror}.") from None
    if not has_stopped:
        raise click.ClickException(
            f"Klausel on port {port} does not stop: another user started it, or it is too old for this command. "
            "Press Ctrl+C in its terminal, or log out and in."
        )
    click.echo("Klausel has stopped.")


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(_busy(port)) from None
        raise click.ClickException(f"Port {port} cannot be used: {error.strerror}. Pick another with --port.") from None


def _busy(port: int) -> str:
    with suppress(ConnectionRefusedError):
        if version := running_version(port):
            return (
                f"Port {port} is in use: Klausel {version} is already running at http://{HOST}:{port}/. "
                f"Use that one, pick another port with --port, or stop it with: {command_for_port('stop', port)}"
            )
    return taken_advice(port)
