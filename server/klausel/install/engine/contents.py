"""What the engine's Python finds in its file system, package by package, without what serving never imports."""

import re
import zlib
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path

import klausel
from klausel.inference.weights import SHIPPED
from klausel.install.archives import Files, files_in, under, unzipped, zipped

_UNUSED_OF_PYTHON = re.compile(
    r"""(?: _pyrepl | multiprocessing | unittest | xmlrpc | wsgiref | sqlite3 | dbm | zoneinfo | curses | pydoc_data
          | _pydatetime | _pydecimal | _pyio | _osx_support | _aix_support | _android_support | _apple_support
          | bdb | pdb | pydoc | doctest | trace | profile | cProfile | pstats | timeit | tabnanny | pyclbr | cmd
          | pickletools | modulefinder | compileall | optparse | getopt | zipapp | symtable | filecmp | fileinput
          | ftplib | imaplib | poplib | smtplib | mailbox | wave | webbrowser | shelve | netrc | sched | tarfile
          | logging/(?:config|handlers) | asyncio/(?:windows_\w+|__main__) | concurrent/(?:interpreters|futures/process)
        )(?:\.py$|/)""",
    re.VERBOSE,
)
_UNUSED_OF_WHEELS = re.compile(
    r"""  .*/tests/ | .*\.(?:pyi|pxd|h|a|c|ini|pc|typed)$ | .*-linux-gnu\.so$
        | [^/]+\.dist-info/(?!METADATA) | [^/]+\.data/
        | numpy/(?:core|ctypeslib|doc|f2py|fft|polynomial|random|testing|_pyinstaller)/ | numpy/conftest
        | numpy/_core/(?:include/|lib/|_\w+_tests\.|_simd\.) | numpy/linalg/lapack_lite
        | pypdfium2_cli/ | werkzeug/debug/shared/""",
    re.VERBOSE,
)
_LICENCE = re.compile(r"[^/]+\.dist-info/(?:licenses/|(?=LICEN[CS]E))(.+)")


def standard_library(archive: bytes) -> Files:
    return {name: content for name, content in unzipped(archive).items() if not _UNUSED_OF_PYTHON.match(name)}


def name_of(wheel: Files) -> str:
    """Such as "flask-3.1.3"."""
    return next(name for name in wheel if name.endswith(".dist-info/METADATA")).removesuffix(".dist-info/METADATA")


def used_files(wheel: Files) -> Files:
    return {name: content for name, content in wheel.items() if not _UNUSED_OF_WHEELS.match(name)}


def licences(wheel: Files) -> Files:
    """A wheel without such a file names its licence in its metadata."""
    found = {licence[1]: content for name, content in wheel.items() if (licence := _LICENCE.match(name))}
    return found or {"METADATA": wheel[f"{name_of(wheel)}.dist-info/METADATA"]}


def own_licences() -> Files:
    """Of the code and of the weights."""
    installed = distribution("klausel").files or ()
    return {licence[1]: path.read_binary() for path in installed if (licence := _LICENCE.match(path.as_posix()))}


def own_packages() -> Iterator[tuple[str, Files]]:
    """Each file of weights stands alone, so that only one is in memory twice while it loads."""
    own, models = version("klausel"), under("klausel_models", files_in(SHIPPED))
    for name in [name for name in models if name.endswith(".npz")]:
        # Weights hardly repeat, and come out 9% smaller if zlib looks for nothing but runs, or for nothing.
        yield Path(name).stem, {name: zipped(unzipped(models.pop(name)), zlib.Z_RLE, zlib.Z_HUFFMAN_ONLY)}
    metadata = {f"klausel-{own}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: klausel\nVersion: {own}\n".encode()}
    yield "klausel", under("klausel", files_in(Path(klausel.__file__).parent)) | models | metadata
