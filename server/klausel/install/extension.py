"""Where the browser extension is."""

from pathlib import Path

import klausel


def extension_folder() -> Path:
    """The folder to load. A checkout's own comes first: the copy that an editable install made goes stale."""
    beside_package = Path(klausel.__file__).resolve().parent.parent
    if beside_package.name == "server" and (checkout := beside_package.parent / "extension").is_dir():
        return checkout
    return beside_package / "klausel_extension"
