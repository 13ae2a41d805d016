"""The folder engine/runtime/ of a built extension."""

import json
from hashlib import sha256

from klausel.install.archives import Files, places_in, under, untarred, unzipped, zipped
from klausel.install.engine import downloads
from klausel.install.engine.contents import licences, name_of, own_licences, own_packages, standard_library, used_files

_LIBRARY = "/python"  # not site-packages, which Pyodide would search at each start
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# Linked before Python starts, always in this order, so that they lie where the memory snapshot expects them.
_LINKED_EARLY = ("msgspec/", "numpy/")


def runtime(own_scripts: Files) -> Files:
    """`own_scripts` load it. A change in them, too, outdates the memory snapshot that a browser has made."""
    pyodide = untarred(downloads.pyodide())
    built = {name: pyodide[f"package/{name}"] for name in _OF_PYODIDE} | under("licenses/klausel", own_licences())
    built["empty.zip"] = zipped({})  # Pyodide insists on a standard library of its own
    packages = {"python": standard_library(pyodide["package/python_stdlib.zip"]), **dict(own_packages())}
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
        "lock": {"info": json.loads(pyodide["package/pyodide-lock.json"])["info"], "packages": {}},
        "linked": linked,
        "archives": {name: places_in(content) for name, content in archives.items()},
    }
    return built | archives | {"index.json": json.dumps(index, separators=(",", ":")).encode()}


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()
