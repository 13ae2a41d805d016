"""Where the browser extension is, and its packages for the stores."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import klausel
from klausel.install.command import checkout_folder

Manifest = dict[str, Any]


def extension_folder() -> Path:
    """The folder to load. A checkout's own comes first: the copy that an editable install made goes stale."""
    if checkout := checkout_folder():
        return checkout / "extension"
    return Path(klausel.__file__).resolve().parent.parent / "klausel_extension"


def read_manifest(folder: Path) -> Manifest:
    return json.loads((folder / "manifest.json").read_text(encoding="utf-8"))


def _for_chrome(manifest: Manifest) -> None:
    manifest.pop("browser_specific_settings", None)
    manifest["background"].pop("scripts", None)


def _for_firefox(manifest: Manifest) -> None:
    manifest.pop("minimum_chrome_version", None)
    manifest["background"].pop("service_worker", None)
    for resources in manifest.get("web_accessible_resources", []):
        resources.pop("use_dynamic_url", None)


# One manifest serves both browsers, but each store warns about the other's keys.
_STORES: dict[str, Callable[[Manifest], None]] = {"chrome": _for_chrome, "firefox": _for_firefox}


def build_store_zips(folder: Path, out: Path) -> list[Path]:
    """The same files always give the same bytes, so that anyone can check a store's copy against the source."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    files = {name: (folder / name).read_bytes() for name in names if "/." not in f"/{name}" and name[-4:] != ".zip"}
    out.mkdir(parents=True, exist_ok=True)
    built = []
    for store, trim in _STORES.items():
        manifest = read_manifest(folder)
        trim(manifest)
        files["manifest.json"] = json.dumps(manifest, indent=2).encode()
        built.append(out / f"klausel-{manifest['version']}-{store}.zip")
        with ZipFile(built[-1], "w") as archive:
            for name, content in files.items():
                entry = ZipInfo(name)  # dated 1980
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, content, ZIP_DEFLATED)
    return built
