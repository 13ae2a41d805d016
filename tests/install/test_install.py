"""The extension's folder and packages, and autostart with each system's own tools replaced by mocks."""

import os
import plistlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

import klausel as package
from klausel.cli import main, setup
from klausel.install import autostart
from klausel.install.extension import extension_folder, read_manifest


def klausel(*arguments, status=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_the_extension_folder_of_a_checkout_and_of_a_wheel(monkeypatch, tmp_path):
    assert (extension_folder() / "manifest.json").is_file()
    monkeypatch.setattr(package, "__file__", str(tmp_path / "site-packages" / "klausel" / "__init__.py"))
    assert extension_folder() == tmp_path.resolve() / "site-packages" / "klausel_extension"


@pytest.fixture
def system(monkeypatch, tmp_path):
    """Pretends to be the given platform, with an empty home. Returns the list of commands that are run."""
    commands = []

    def run(command, **_):
        commands.append(list(command))
        is_gone = command[:2] == ("launchctl", "print") and commands[-3:] == [list(command)] * 3
        return subprocess.CompletedProcess(command, 113 if is_gone else 0, "", "")

    def pretend(platform, python):
        monkeypatch.setattr(autostart, "sys", SimpleNamespace(platform=platform, executable=str(python)))
        return commands

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 501, raising=False)
    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(subprocess, "Popen", run)
    monkeypatch.setattr(setup, "running_version", Mock(side_effect=ConnectionRefusedError))
    return pretend


def turn_on():
    assert "is off" in klausel("autostart", "status")
    klausel("autostart", "on", "--port", 9000)
    assert "is on" in klausel("autostart", "status")


def turn_off():
    for action in ("off", "off", "status"):
        assert "is off" in klausel("autostart", action)


def test_systemd(system, tmp_path):
    commands = system("linux", "/home/jörg/100% tea/python")
    turn_on()
    unit = tmp_path / ".config" / "systemd" / "user" / "klausel.service"
    start = 'ExecStart=:"/home/jörg/100%% tea/python" "-P" "-m" "klausel" "serve" "--port" "9000"'
    assert {start, "Restart=on-failure"} <= set(os.fsdecode(unit.read_bytes()).splitlines())  # so `stop` holds
    assert ["systemctl", "--user", "enable", "klausel.service"] in commands
    turn_off()
    assert ["systemctl", "--user", "disable", "--now", "klausel.service"] in commands and not unit.exists()


def test_a_server_that_could_not_start_is_not_registered(system, monkeypatch, tmp_path):
    commands = system("linux", "python")
    assert "no Klausel model" in klausel("autostart", "on", "--model", tmp_path, status=1)
    assert "each login" in klausel("autostart", "on", "--port", 0, status=2)
    monkeypatch.setattr(setup, "running_version", lambda _: None)
    assert "autostart on --port 9001" in klausel("autostart", "on", "--port", 9000, status=1)
    assert not commands


def test_linux_without_systemd(system, monkeypatch, tmp_path):
    def missing(*_, **__):
        raise FileNotFoundError

    system("linux", "python")
    monkeypatch.setattr(subprocess, "run", missing)
    assert "no systemctl" in klausel("autostart", "on", status=1)
    assert not list(tmp_path.iterdir())


def test_launchd(system, tmp_path):
    commands = system("darwin", "/Users/a & b/python")
    turn_on()
    (path,) = (tmp_path / "Library" / "LaunchAgents").iterdir()
    agent = plistlib.loads(path.read_bytes())
    assert agent["ProgramArguments"] == ["/Users/a & b/python", "-P", "-m", "klausel", "serve", "--port", "9000"]
    assert agent["RunAtLoad"] and commands[-1] == ["launchctl", "bootstrap", "gui/501", str(path)]
    assert [command[1] for command in commands] == ["bootout", "print", "print", "print", "bootstrap"]
    assert agent["KeepAlive"] == {"SuccessfulExit": False}  # so `stop` holds
    turn_off()
    assert not path.exists()


def test_a_server_that_launchd_cannot_end_is_named(system, monkeypatch):
    commands = system("darwin", "python")
    monkeypatch.setattr(autostart.LaunchAgent, "UNLOAD_SECONDS", -1)
    assert "does not end" in klausel("autostart", "on", status=1)
    assert "bootstrap" not in commands[-1]


def test_windows(system, monkeypatch, tmp_path):
    values = {}

    def query(_, name):
        if name not in values:
            raise FileNotFoundError
        return values[name], 1

    registry = SimpleNamespace(
        HKEY_CURRENT_USER=0,
        REG_SZ=1,
        OpenKey=lambda *_: nullcontext(),
        CreateKey=lambda *_: nullcontext(),
        QueryValueEx=query,
        SetValueEx=lambda _, name, __, ___, value: values.update({name: value}),
        DeleteValue=lambda _, name: values.pop(name),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    windowless = tmp_path / "My Programs" / "pythonw.exe"
    commands = system("win32", windowless.with_name("python.exe"))
    assert "pythonw.exe is missing" in klausel("autostart", "on", status=1)
    windowless.parent.mkdir()
    windowless.touch()
    turn_on()
    assert values == {"Klausel": f'"{windowless}" -P -m klausel serve --port 9000'} and commands[0][0] == str(
        windowless
    )
    turn_off()


def test_the_privacy_statement_explains_each_permission():
    manifest = read_manifest(extension_folder())
    statement = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert [
        name for name in manifest["permissions"] + manifest["host_permissions"] if f"`{name}`" not in statement
    ] == []
