"""Starts the server at login, without a terminal and without administrator rights."""

import os
import plistlib
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Protocol

from klausel.install.command import full_command

_KLAUSEL = ("-P", "-m", "klausel")  # -P: a stray numbers.py in the home folder must not be imported


class AutostartError(Exception):
    """The message names the cause."""


class Autostart(Protocol):
    @property
    def place(self) -> object:
        """Where the entry is kept."""

    def is_on(self) -> bool: ...

    def turn_on(self, arguments: list[str]) -> None:
        """Runs `klausel` with these arguments now and at each login."""

    def turn_off(self) -> bool:
        """Returns whether a server that it started is stopped as well."""


def for_this_system() -> Autostart:
    systems: dict[str, type[Autostart]] = {"win32": WindowsRunKey, "darwin": LaunchAgent}
    return systems.get(sys.platform, SystemdUnit)()


class SystemdUnit:
    NAME = "klausel.service"

    @property
    def place(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd", "user", self.NAME)

    def is_on(self) -> bool:
        return self.place.exists() and _succeeds("systemctl", "--user", "is-enabled", self.NAME)

    def turn_on(self, arguments: list[str]) -> None:
        _run("systemctl", "--user", "daemon-reload")  # fails before anything is written, where there is no systemd
        command = " ".join(map(self._quoted, [sys.executable, *_KLAUSEL, *arguments]))
        unit = (
            "[Unit]\nDescription=Klausel, the local server of the browser extension\n\n"
            f"[Service]\nExecStart=:{command}\nRestart=on-failure\nRestartSec=10\n\n"  # ":" keeps "$" as it is
            "[Install]\nWantedBy=default.target\n"
        )
        _write(self.place, os.fsencode(unit))
        _run("systemctl", "--user", "enable", self.NAME)
        _run("systemctl", "--user", "restart", self.NAME)

    def turn_off(self) -> bool:
        stopped = _succeeds("systemctl", "--user", "disable", "--now", self.NAME)
        self.place.unlink(missing_ok=True)
        return stopped

    @staticmethod
    def _quoted(word: str) -> str:
        escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("%", "%%")
        return f'"{escaped}"'


class LaunchAgent:
    LABEL = "org.klausel.server"
    UNLOAD_SECONDS = 30  # launchd kills a program that has not ended after 20

    @property
    def place(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self.LABEL}.plist"

    def is_on(self) -> bool:
        return self.place.exists()

    def turn_on(self, arguments: list[str]) -> None:
        self.turn_off()  # launchd refuses to load a label twice
        self._wait_until_unloaded()
        agent = {
            "Label": self.LABEL,
            "ProgramArguments": [sys.executable, *_KLAUSEL, *arguments],
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ProcessType": "Interactive",  # launchd throttles the others
        }
        _write(self.place, plistlib.dumps(agent))
        _run("launchctl", "bootstrap", self._domain(), str(self.place))

    def turn_off(self) -> bool:
        stopped = _succeeds("launchctl", "bootout", f"{self._domain()}/{self.LABEL}")
        self.place.unlink(missing_ok=True)
        return stopped

    def _wait_until_unloaded(self) -> None:
        """`bootout` returns while the server is still ending."""
        deadline = time.monotonic() + self.UNLOAD_SECONDS
        while _succeeds("launchctl", "print", f"{self._domain()}/{self.LABEL}"):
            if time.monotonic() > deadline:
                raise AutostartError("The running server does not end. Log out and in, and try again.")
            time.sleep(0.1)

    @staticmethod
    def _domain() -> str:
        return f"gui/{os.getuid()}"


class WindowsRunKey:
    KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
    VALUE = "Klausel"
    DETACHED_PROCESS = 0x8
    place = rf"HKEY_CURRENT_USER\{KEY}\{VALUE}"

    def __init__(self) -> None:
        self._registry = import_module("winreg")

    def is_on(self) -> bool:
        try:
            with self._registry.OpenKey(self._registry.HKEY_CURRENT_USER, self.KEY) as key:
                return bool(self._registry.QueryValueEx(key, self.VALUE)[0])
        except FileNotFoundError:
            return False

    def turn_on(self, arguments: list[str]) -> None:
        windowless = Path(sys.executable).with_name("pythonw.exe")
        if not windowless.exists():
            raise AutostartError(f"{windowless} is missing, and without it a terminal would open at each login.")
        command = [str(windowless), *_KLAUSEL, *arguments]
        with self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, self.KEY) as key:
            self._registry.SetValueEx(key, self.VALUE, 0, self._registry.REG_SZ, subprocess.list2cmdline(command))
        subprocess.Popen(command, creationflags=self.DETACHED_PROCESS, cwd=Path.home())

    def turn_off(self) -> bool:
        with self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, self.KEY) as key:
            self._registry.DeleteValue(key, self.VALUE)
        return False


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _run(*command: str) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError:
        raise AutostartError(
            f"This system has no {command[0]}. Add this to your desktop's startup programs: {full_command()} serve"
        ) from None
    if done.returncode:
        raise AutostartError(f"'{' '.join(command)}' failed: {done.stderr.strip()}")


def _succeeds(*command: str) -> bool:
    try:
        _run(*command)
    except AutostartError:
        return False
    return True
