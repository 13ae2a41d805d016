"""What to type to run this very install, which in a virtual environment is not on the path."""

import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path


def full_command() -> str:
    """Works from any folder of any terminal (on Windows, PowerShell)."""
    script = _script()
    return _quoted(script) if script else python_command("klausel")


def command(arguments: str) -> str:
    """`klausel ARGUMENTS` for a message in this terminal: short if that runs this install here."""
    script, found = _script(), shutil.which("klausel")
    is_on_path = script and found and Path(found).samefile(script)
    return f"{'klausel' if is_on_path else full_command()} {arguments}"


def python_command(module: str) -> str:
    return f"{_quoted(sys.executable)} -m {module}"


def _script() -> str | None:
    script = Path(sysconfig.get_path("scripts"), "klausel.exe" if sys.platform == "win32" else "klausel")
    return str(script) if script.is_file() else None


def _quoted(program: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(program)
    # Without "&", PowerShell would only print a quoted path.
    return program if re.fullmatch(r"[\w:\\.-]+", program) else "& '{}'".format(program.replace("'", "''"))
