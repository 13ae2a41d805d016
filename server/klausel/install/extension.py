"""Where the browser extension is."""

import json
from pathlib import Path
from typing import Any

import klausel
from klausel.install.command import checkout_folder

Manifest = dict[str, Any]

DEMO_FOLDER = Path(klausel.__file__).parent / "web" / "static" / "demo"
DEMO_TERMS = ("agb.html", "terms.html")  # the engine rehearses on these, and the welcome page shows one


def extension_folder() -> Path:
    """Its source, which lacks the engine. A checkout's own comes first: an editable install's copy goes stale."""
    if checkout := checkout_folder():
        return checkout / "extension"
    return Path(klausel.__file__).resolve().parent.parent / "klausel_extension"


def built_folder() -> Path:
    """Outside the install, so that it outlasts an upgrade: a browser keeps an extension's settings by its folder."""
    from platformdirs import user_data_path  # the engine does without it

    return user_data_path("klausel", appauthor=False) / "extension"


def folder_to_load() -> Path:
    """The complete extension, once `klausel extension` has built it."""
    return built_folder() if (built_folder() / "manifest.json").exists() else extension_folder()


def read_manifest(folder: Path) -> Manifest:
    return json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
