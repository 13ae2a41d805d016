"""`klausel serve`"""

import socket
from pathlib import Path

import click

from klausel.cli.options import HOST, load_models, model_option, port_option


@click.command()
@port_option
@model_option
def serve(port: int, model: Path | None) -> None:
    """Start the local server that the browser extension talks to."""
    listener = socket.create_server((HOST, port))
    models = load_models(model)
    from klausel.web.app import create_app
    from klausel.web.server import open_server

    server = open_server(create_app(models), listener)
    click.echo(f"Klausel is running at http://{HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it).")
    server.run()
