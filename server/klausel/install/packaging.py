"""The complete extension, with its engine: as a folder to load, and as the packages for the stores."""

import json
from collections.abc import Callable
from pathlib import Path
from zlib import Z_DEFAULT_STRATEGY

from klausel.install.archives import Files, files_in, under, zipped
from klausel.install.engine.runtime import runtime
from klausel.install.extension import DEMO_FOLDER, DEMO_TERMS, Manifest, extension_folder

RUNTIME = "engine/runtime"


def source_files() -> Files:
    """The extension without its engine, which needs the server."""
    return {name: content for name, content in files_in(extension_folder()).items() if not name.endswith(".zip")}


def complete_files() -> Files:
    files = source_files()
    files |= under(RUNTIME, runtime({n: content for n, content in files.items() if n.startswith("engine/")}))
    files |= {f"welcome/demo/{name}": (DEMO_FOLDER / name).read_bytes() for name in DEMO_TERMS}
    return _with_manifest(files, _for_engine)


def write_folder(files: Files, folder: Path) -> None:
    """In place, since a browser keeps an extension's settings by its folder, and drops one that it finds missing."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in folder.rglob("*"):
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()


def write_store_zips(files: Files, out: Path) -> list[Path]:
    """The same files always give the same bytes, so that anyone can check a store's copy against the source."""
    out.mkdir(parents=True, exist_ok=True)
    version = json.loads(files["manifest.json"])["version"]
    paths = {out / f"klausel-{version}-{store}.zip": trim for store, trim in _STORES.items()}
    for path, trim in paths.items():
        path.write_bytes(zipped(_with_manifest(files, trim), Z_DEFAULT_STRATEGY))
    return list(paths)


def _with_manifest(files: Files, change: Callable[[Manifest], None]) -> Files:
    change(manifest := json.loads(files["manifest.json"]))
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode()}


def _for_engine(manifest: Manifest) -> None:
    """By this policy, too, the extension knows that it has an engine."""
    policy = manifest["content_security_policy"]
    policy["extension_pages"] = policy["extension_pages"].replace("script-src", "script-src 'wasm-unsafe-eval'")
    manifest["permissions"].append("offscreen")


def _for_chrome(manifest: Manifest) -> None:
    manifest.pop("browser_specific_settings", None)
    manifest["background"].pop("scripts", None)


def _for_firefox(manifest: Manifest) -> None:
    manifest.pop("minimum_chrome_version", None)
    manifest["background"].pop("service_worker", None)
    manifest["permissions"].remove("offscreen")
    for resources in manifest.get("web_accessible_resources", []):
        resources.pop("use_dynamic_url", None)


# One manifest serves both browsers, but each store warns about the other's keys.
_STORES: dict[str, Callable[[Manifest], None]] = {"chrome": _for_chrome, "firefox": _for_firefox}
