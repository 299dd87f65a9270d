"""Where UniMath keeps things, and how it writes them safely."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Keeps other runs off an output or a run's folder. The system drops the lock when its process dies."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another run is writing {path}. Wait for it, or choose another place.") from error
    with held:
        yield


def fingerprint(*files: Path) -> str:
    """Changes when the content of any file does."""
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to. It takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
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
