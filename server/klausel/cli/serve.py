"""`klausel serve`"""

import errno
import socket
from contextlib import suppress
from pathlib import Path

import click

from klausel.cli.options import load_models, model_option, port_option
from klausel.install.port import HOST, running_version, taken_advice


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
        from klausel.web.thread_queues import ThreadQueues

        server = open_server(create_app(models, ThreadQueues()), listener)
        click.echo(f"Klausel is running at http://{HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it).")
        click.echo("Open that address to see how to add the extension to your browser.")
        server.run()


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
                "Use that one, stop it first, or pick another port with --port."
            )
    return taken_advice(port)
