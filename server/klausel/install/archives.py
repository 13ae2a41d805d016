"""Files by their paths, from and to folders and archives. The same files always give the same bytes."""

import io
import re
import tarfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]

_ZIP_HEADER_BYTES = 30


def files_in(folder: Path) -> Files:
    """Without hidden files and bytecode."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {name: (folder / name).read_bytes() for name in names if not re.search(r"(^|/)(\.|__pycache__)", name)}


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def untarred(archive: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        return {entry.name: file.read() for entry in opened if (file := opened.extractfile(entry))}


def unzipped(archive: bytes) -> Files:
    with ZipFile(io.BytesIO(archive)) as opened:
        return {entry.filename: opened.read(entry) for entry in opened.infolist() if not entry.is_dir()}


def zipped(files: Mapping[str, bytes], *strategies: int) -> bytes:
    """Packed only if some of zlib's strategies are given, each file by the best of them."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            entry.compress_type = ZIP_DEFLATED if strategies else ZIP_STORED
            with archive.open(entry, "w") as file:
                if strategies:  # zipfile has no option for them
                    file._compressor = _packer(_best(strategies, content))  # type: ignore[attr-defined]
                file.write(content)
    return buffer.getvalue()


def _packer(strategy: int) -> "zlib._Compress":
    return zlib.compressobj(wbits=-15, memLevel=9, strategy=strategy)


def _best(strategies: Sequence[int], content: bytes) -> int:
    def size(strategy: int) -> int:
        packer = _packer(strategy)
        return len(packer.compress(content) + packer.flush())

    return min(strategies, key=size) if strategies[1:] else strategies[0]


def places_in(archive: bytes) -> dict[str, tuple[int, int]]:
    """Where each file begins in a zip that `zipped` has not packed, and its size."""
    with ZipFile(io.BytesIO(archive)) as opened:
        return {
            entry.filename: (entry.header_offset + _ZIP_HEADER_BYTES + len(entry.filename.encode()), entry.file_size)
            for entry in opened.infolist()
        }
