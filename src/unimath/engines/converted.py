"""Keeps converted models on disk. Each is made once, checked before use, and removed when it is long unused."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import xxhash
from filelock import FileLock, Timeout

from ..places import checksum

_CHECKSUMS = "checksums.json"


def key(*content: object) -> str:
    """Names what is converted from `content` for this version of ONNX Runtime."""
    return xxhash.xxh3_128_hexdigest(repr((content, version("onnxruntime"))).encode())


def _checksums(folder: Path) -> dict[str, str]:
    files = (file for file in folder.iterdir() if file.is_file() and file.suffix != ".lock")
    return {file.name: checksum(file) for file in files if file.name != _CHECKSUMS}


def _is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _CHECKSUMS).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name.removesuffix('.partial')}.lock"))


def _make_room(parent: Path, kept: int) -> None:
    """Drafts that nobody holds were left by a kill."""
    with suppress(FileNotFoundError):  # Another run is doing the same.
        entries = sorted(filter(Path.is_dir, parent.iterdir()), key=os.path.getmtime, reverse=True)
        staying = [entry for entry in entries if entry.suffix != ".partial"][:kept]
        for entry in set(entries) - set(staying):
            with suppress(Timeout), _lock(entry).acquire(blocking=False):
                shutil.rmtree(entry, ignore_errors=True)


def made_once(folder: Path, write: Callable[[Path], None], kept: int) -> Path:
    """The folder appears only when it is whole. A second run waits for the first. At most `kept` lie side by side."""
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _lock(folder):
            if not _is_whole(folder):
                draft = folder.with_name(f"{folder.name}.partial")
                for spoiled in (draft, folder):
                    shutil.rmtree(spoiled, ignore_errors=True)
                draft.mkdir()
                try:
                    write(draft)
                    (draft / _CHECKSUMS).write_text(json.dumps(_checksums(draft)))
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
        _make_room(folder.parent, kept)
    with suppress(OSError):  # A cache that cannot be written still serves.
        os.utime(folder)
    return folder
