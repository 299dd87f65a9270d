"""Where UniMath keeps things, and how it writes them safely."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import xxhash
from filelock import FileLock, Timeout

from .processing.errors import InputError

PACKAGE = Path(__file__).parent
RELEASED = "released"
RELEASED_WEIGHTS = PACKAGE / "weights"


def cache_folder(name: str) -> Path:
    return Path(os.environ.get("UNIMATH_HOME") or Path.home() / ".cache" / "unimath") / name


def refuse_to_overwrite(path: Path, overwrite: bool) -> None:
    if not overwrite and path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists. Choose another place, or pass --overwrite.")


def refuse_to_replace_inputs(output: Path, inputs: Iterable[Path]) -> None:
    """Refuses an output that is an input under any name or link, or that is a folder with an input inside."""
    if not output.exists():
        return
    for path in filter(os.path.exists, inputs):
        real = path.resolve()
        if any(map(output.samefile, (real, *real.parents))):
            raise InputError(f"The output {output} would replace the input {path}. Choose another place.")


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps other runs off an output or a run's folder. The system drops the lock when its process dies."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.lock")
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another run is writing {path}. Wait for it, or choose another place.") from error
    with held:
        try:
            yield
        finally:
            # Safe while it is held: filelock gives up a lock whose file is gone. Windows allows it only later.
            with suppress(PermissionError):
                lock.unlink(missing_ok=True)


def fingerprint(*files: Path) -> str:
    """Changes when the content of any file does."""
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def checksum(path: Path) -> str:
    """Shows damage or a change many times faster than `fingerprint`, but not against an attacker."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to. It takes the place of `path`, or of the file that it links to, once it is whole."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        if target.is_file():
            draft.touch(0o600)  # what was private is never readable meanwhile
        yield draft
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: Path, content: Any) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON ({error}).") from error
