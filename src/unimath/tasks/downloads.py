"""Finds a data set's files, and fetches those with a public address on first use."""

import hashlib
import logging
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ..places import cache_folder, replacing
from ..processing.errors import InputError

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Download:
    """A public file, or a `member` of a zip archive. `sha256` is of what `url` serves, where that is known."""

    url: str
    sha256: str | None
    member: str | None = None


def _download(source: Download, target: Path) -> None:
    logger.info("Downloading %s", source.url)
    with tempfile.TemporaryFile() as body, replacing(target) as draft:
        with urlopen(source.url, timeout=_TIMEOUT_SECONDS) as response:
            shutil.copyfileobj(response, body)
            if response.length:
                raise OSError("the connection closed early")
        body.seek(0)
        found = hashlib.file_digest(body, "sha256").hexdigest()
        if source.sha256 is None:
            logger.info("%s has no checksum to be checked against. Its SHA-256 is %s.", target.name, found)
        elif found != source.sha256:
            raise InputError(
                f"{source.url} is not the expected file: its SHA-256 is {found}, not {source.sha256}. "
                f"It was not kept. Try again, or put a copy of {target.name} that you trust in {target.parent}."
            )
        body.seek(0)
        draft.write_bytes(zipfile.ZipFile(body).read(source.member) if source.member else body.read())


class DataFolder:
    """One data set's folder, inside `data_dir` or else in the cache."""

    def __init__(self, data_dir: Path | None, name: str, downloads: Mapping[str, Download], instructions: str) -> None:
        self.root, self.name = data_dir or cache_folder("data"), name
        self.path = self.root / name
        self.downloads, self.instructions = downloads, instructions
        self.must_exist = data_dir is not None

    def find(self, *names: str) -> Path | None:
        return next((self.path / name for name in names if (self.path / name).exists()), None)

    def file(self, *names: str) -> Path:
        """The first of these files that is present, or else the first that can be downloaded."""
        if found := self.find(*names):
            return found
        if self.must_exist and not self.root.is_dir():
            raise InputError(f"There is no data folder at {self.root}. Check --data-dir.")
        if self.root.name == self.name and any((self.root / name).exists() for name in names):
            raise InputError(f"--data-dir holds a folder for each data set. Give {self.root.parent}, not {self.root}.")
        name = next((name for name in names if name in self.downloads), None)
        if name is None:
            raise InputError(f"{names[0]} is missing. {self.instructions} Put it in {self.path}.")
        try:
            _download(self.downloads[name], self.path / name)
        except (OSError, HTTPException, zipfile.BadZipFile, KeyError) as error:
            raise InputError(
                f"{name} could not be downloaded ({error}). "
                f"Fetch it from {self.downloads[name].url} and put it in {self.path}."
            ) from error
        return self.path / name
