"""What to type to run this very install, which in a virtual environment is not on the path."""

import re
import shlex
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import klausel


def full_command() -> str:
    """Works from any folder of any terminal (on Windows, PowerShell)."""
    script = _script()
    return _quoted(script) if script else f"{_quoted(sys.executable)} -m klausel"


def command(arguments: str) -> str:
    """`klausel ARGUMENTS` for a message in this terminal: short if that runs this install here."""
    script, found = _script(), shutil.which("klausel")
    is_on_path = script and found and Path(found).samefile(script)
    return f"{'klausel' if is_on_path else full_command()} {arguments}"


def training_install_advice(missing: str) -> str:
    """Klausel is not on PyPI, so the line installs from a clone."""
    if missing == "gensim" and sys.version_info >= (3, 14):  # the extra leaves it out there
        return "This command needs gensim, and with it Python 3.13 or older."
    python = _quoted(sys.executable)
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python.removeprefix('& ')}"
    editable = " -e" if checkout_folder() else ""
    return (
        f"This command needs {missing}, from the training extra. In your clone of Klausel, run:\n"
        f'{install}{editable} ".[training]"'
    )


def checkout_folder() -> Path | None:
    """The clone that this code runs from, if the install is editable."""
    beside_package = Path(klausel.__file__).resolve().parent.parent
    return beside_package.parent if beside_package.name == "server" else None


def _script() -> str | None:
    script = Path(sysconfig.get_path("scripts"), "klausel.exe" if sys.platform == "win32" else "klausel")
    return str(script) if script.is_file() else None


def _quoted(program: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(program)
    # Without "&", PowerShell would only print a quoted path.
    return program if re.fullmatch(r"[\w:\\.-]+", program) else "& '{}'".format(program.replace("'", "''"))
