"""Reads what a request brings. Nothing in it can name a file on the server, and no upload outlives its reading."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import HTTPException, Request
from starlette.types import Message

from ..files.options import FileOptions
from ..files.problem_files import Row, read_rows
from ..files.table_files import read_table
from ..processing.errors import InputError, UniMathError
from ..processing.tables import Table, as_table

MAX_REQUEST_BYTES = 20_000_000
_OPTIONS = [option.name for option in fields(FileOptions)]


def limited(request: Request, limit: int = MAX_REQUEST_BYTES) -> Request:
    """The same request, refused as soon as its body passes the limit."""
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")
        return message

    return Request(request.scope, receive)


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """Messages name the file as its owner knows it."""
        name = re.sub(r"[^\w .,()+-]", "_", re.split(r"[/\\]", self.name)[-1])[-60:].strip(". ") or "upload"
        with TemporaryDirectory() as folder:
            (path := Path(folder) / name).write_bytes(self.content)
            try:
                yield path
            except UniMathError as error:
                raise InputError(str(error).replace(folder + os.sep, "")) from error


@lru_cache(maxsize=2)  # A workbook is sent with each question about it.
def _table(source: Upload | str, options: FileOptions) -> Table:
    if isinstance(source, str):
        return as_table(source, "", options)
    with source.saved() as path:
        return read_table(path, options)


@dataclass(frozen=True)
class Form:
    """The fields of a request's query and of its multipart body. Empty ones are left out."""

    texts: dict[str, str]
    files: dict[str, Upload]

    @staticmethod
    def is_in(request: Request) -> bool:
        return request.headers.get("content-type", "").startswith("multipart/form-data")

    @classmethod
    async def of(cls, request: Request) -> "Form":
        texts, files = dict(request.query_params), {}
        if cls.is_in(request):
            async with limited(request).form(max_files=4, max_fields=50, max_part_size=MAX_REQUEST_BYTES) as form:
                for name, value in form.multi_items():
                    if isinstance(value, str):
                        texts[name] = value.replace("\r\n", "\n")
                    elif value.filename:
                        files[name] = Upload(value.filename, await value.read())
        return cls({name: text for name, text in texts.items() if text.strip()}, files)

    @property
    def options(self) -> FileOptions:
        given = {name: self.texts[name] for name in _OPTIONS if name in self.texts}
        try:
            "".encode(given.get("encoding", "utf-8"))  # Python also has codecs that are not for text.
        except (LookupError, ValueError) as error:
            raise InputError("There is no such encoding. Try cp1252 or utf-16.") from error
        return FileOptions(**given)

    @property
    def explain(self) -> bool:
        return self.texts.get("explain", "").lower() in ("true", "1", "yes", "on")

    def table(self) -> Table | None:
        source = self.files.get("table") or self.texts.get("table")
        return _table(source, self.options) if source else None

    def record(self) -> dict[str, Any]:
        """One problem, whose `table` and `image` may be files."""
        if unknown := self.files.keys() - {"table", "image"}:
            raise InputError(f"`{min(unknown)}` cannot be a file. Only `table` and `image` can.")
        record: dict[str, Any] = {name: text for name, text in self.texts.items() if name not in (*_OPTIONS, "explain")}
        if "table" in self.files or "table" in self.texts:
            record["table"] = self.table()
        return record | ({"image": self.files["image"].content} if "image" in self.files else {})

    def rows(self, limit: int) -> list[Row]:
        """The problems of `file`, with the answers of `key`."""
        if "file" not in self.files:
            raise InputError("No file came with the request.")
        key = self.files.get("key")
        with self.files["file"].saved() as path, key.saved() if key else nullcontext() as key_path:
            found = read_rows(path, self.options, for_labels=True, trusted=False, key=key_path)
            rows = list(islice(found, limit + 1))
        if len(rows) > limit:
            raise HTTPException(413, f"{path.name} is over the limit of {limit:,} problems. Split it.")
        if not rows:
            raise InputError(f"{path.name} holds no problems.")
        return rows
