"""The server's address, and who is there."""

import json

from klausel.install.command import command

HOST = "127.0.0.1"
DEFAULT_PORT = 8437


def running_version(port: int) -> str | None:
    """The version of the Klausel that answers on this port, or None if another program has it.

    Raises ConnectionRefusedError if nothing listens there.
    """
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/v1/health")
        health = json.loads(connection.getresponse().read(10_000))
        return str(health["version"]) if health["name"] == "klausel" else None
    except ConnectionRefusedError:
        raise
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return None
    finally:
        connection.close()


def command_for_port(action: str, port: int) -> str:
    return command(action if port == DEFAULT_PORT else f"{action} --port {port}")


def taken_advice(port: int, action: str = "serve") -> str:
    other = port + 1 if port < 65535 else DEFAULT_PORT
    return (
        f"Port {port} is in use by another program. Close that program, or enter {other} in the extension's options "
        f"and run: {command_for_port(action, other)}"
    )
