"""The folder engine/runtime/ of a built extension."""

import io
import json
import tarfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PurePosixPath
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from klausel.install.engine import downloads
from klausel.install.engine.contents import (
    Files,
    licences,
    name_of,
    own_licences,
    own_packages,
    standard_library,
    under,
    unzipped,
    used_files,
)

_LIBRARY = "/python"  # not site-packages, which Pyodide would search at each start
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# Linked before Python starts, always in this order, so that they lie where the memory snapshot expects them.
_LINKED_EARLY = ("msgspec/", "numpy/")
_ZIP_HEADER_BYTES = 30


def runtime(own_scripts: Files) -> Files:
    """`own_scripts` load it. A change in them, too, outdates the memory snapshot that a browser has made."""
    pyodide = _untarred(downloads.pyodide())
    built = {name: pyodide[name] for name in _OF_PYODIDE} | under("licenses/klausel", own_licences())
    built["empty.zip"] = zipped({})  # Pyodide insists on a standard library of its own
    packages = {"python": standard_library(pyodide["python_stdlib.zip"]), **dict(own_packages())}
    linked = {}
    for wheel in map(unzipped, downloads.wheels()):
        packages[name_of(wheel)] = files = used_files(wheel)
        built |= under(f"licenses/{name_of(wheel)}", licences(wheel))
        for path in [path for path in files if path.startswith(_LINKED_EARLY) and path.endswith(".so")]:
            linked[f"{_LIBRARY}/{path}"] = name = f"{path.partition('.')[0].replace('/', '.')}.wasm"
            built[name], files[path] = files[path], b""  # Python only has to find the path
    # With the hash in each name, an engine that runs during a rebuild cannot read the wrong bytes.
    contents = zip(packages, map(zipped, packages.values()), strict=True)
    archives = {f"{name}.{_hash(content)[:8]}.zip": content for name, content in contents}
    index = {
        "build": _hash("".join(map(_hash, (built | archives | own_scripts).values())).encode()),
        "library": _LIBRARY,
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "linked": linked,
        "archives": {name: _places(content) for name, content in archives.items()},
    }
    return built | archives | {"index.json": json.dumps(index, separators=(",", ":")).encode()}


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _untarred(archive: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        return {PurePosixPath(entry.name).name: file.read() for entry in opened if (file := opened.extractfile(entry))}


def zipped(files: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """The same files always give the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, content, compression)
    return buffer.getvalue()


def _places(archive: bytes) -> dict[str, tuple[int, int]]:
    """Where each file begins, and its size: nothing is packed, so the engine reads it in place."""
    with ZipFile(io.BytesIO(archive)) as opened:
        return {
            f"{_LIBRARY}/{entry.filename}": (
                entry.header_offset + _ZIP_HEADER_BYTES + len(entry.filename.encode()),
                entry.file_size,
            )
            for entry in opened.infolist()
        }
