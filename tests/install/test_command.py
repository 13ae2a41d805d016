"""The commands that messages show must work as they stand."""

import os
import subprocess
import sysconfig
from types import SimpleNamespace

import pytest

from klausel.install import command as module
from klausel.install.command import command, full_command


def test_the_full_command_works_with_nothing_on_the_path(tmp_path):
    shell = ["powershell", "-Command"] if os.name == "nt" else ["/bin/sh", "-c"]
    environment = os.environ | {"PATH": ""}
    done = subprocess.run([*shell, f"{full_command()} --version"], cwd=tmp_path, env=environment, capture_output=True)
    assert done.stdout.startswith(b"klausel ")


def test_it_is_short_only_where_the_path_leads_to_this_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    assert command("serve") == "klausel serve"
    (tmp_path / "klausel").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert command("serve") == f"{full_command()} serve" != "klausel serve"


@pytest.mark.parametrize(
    ("platform", "python", "expected"),
    [
        ("darwin", "/Users/Jo Doe/python", "'/Users/Jo Doe/python' -m klausel"),
        ("win32", r"C:\Jörg\.venv\python.exe", r"C:\Jörg\.venv\python.exe -m klausel"),
        ("win32", r"C:\Jo O'Doe\python.exe", r"& 'C:\Jo O''Doe\python.exe' -m klausel"),
    ],
)
def test_it_is_quoted_for_the_systems_shell(monkeypatch, platform, python, expected):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, executable=python))
    monkeypatch.setattr(module, "_script", lambda: None)
    assert full_command() == expected
