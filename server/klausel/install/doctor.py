"""Finds out why Klausel does not work, and says what to do."""

import platform
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from klausel.analysis import Models, analyze
from klausel.formats import read_text
from klausel.inference.weights import ModelError
from klausel.install import autostart
from klausel.install.command import command
from klausel.install.extension import built_folder, folder_to_load, read_manifest
from klausel.install.port import HOST, command_for_port, running_version, taken_advice
from klausel.render.report_json import describe_crash

_SAMPLE = "§ 1 Lieferung\n\nWir liefern die bestellte Ware innerhalb von drei Werktagen an die angegebene Anschrift."
_REINSTALL = "Install Klausel again."


@dataclass(frozen=True)
class Finding:
    subject: str
    is_fine: bool
    message: str


def examine(port: int, model_folder: Path | None) -> Iterator[Finding]:
    own = version("klausel")
    yield Finding("Klausel", True, f"{own} on Python {platform.python_version()}, {platform.system()}")
    yield Finding("Models", *_models(model_folder))
    yield Finding("Extension", *_extension(own))
    yield Finding("Server", *_server(port, own))
    off = f"Off. To start the server at login, run: {command_for_port('autostart on', port)}"
    yield Finding("Autostart", True, "On." if autostart.for_this_system().is_on() else off)


def _models(folder: Path | None) -> tuple[bool, str]:
    advice = "Train them again." if folder else _REINSTALL
    try:
        report = analyze(read_text(_SAMPLE), Models.load(folder), force=True)
    except ModelError as error:
        return False, f"{error} {advice}"
    except Exception as error:
        return False, f"{describe_crash(error)} {advice}"
    if not any(clause.topics for clause in report.clauses):
        return False, f"They load, but find no topic in a sample. {advice}"
    return True, "They load and read a sample."


def _extension(own: str) -> tuple[bool, str]:
    folder = folder_to_load()
    advice = f"Build it again with: {command('extension')}" if folder == built_folder() else _REINSTALL
    try:
        found = read_manifest(folder).get("version")
    except (OSError, ValueError):
        return False, f"{folder} is missing or damaged. {advice}"
    if found != own:
        return False, f"{folder} has version {found}, but Klausel has {own}. {advice}"
    return True, f"{found}, to load from {folder}"


def _server(port: int, own: str) -> tuple[bool, str]:
    try:
        running = running_version(port)
    except ConnectionRefusedError:
        return False, f"It is not running, and port {port} is free. Start it with: {command_for_port('serve', port)}"
    if running is None:
        return False, taken_advice(port)
    if running != own:
        advice = f"Restart the server. To stop it, run: {command_for_port('stop', port)}"
        return False, f"Version {running} is running on port {port}, but {own} is installed. {advice}"
    return True, f"{running}, running at http://{HOST}:{port}/"
