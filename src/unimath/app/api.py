"""The HTTP API: `POST /api/solve` takes a problem record, or a list of them, and gives solution records."""

import base64
import json
import re
from collections.abc import Iterable
from itertools import islice, starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from ..files.batch_runs import solve_rows
from ..files.columns import kept_columns
from ..files.options import DEFAULT_OPTIONS
from ..files.problem_files import BadRow, Row, read_row, read_rows
from ..processing.errors import UniMathError
from ..processing.records import Problem
from .batcher import Batcher

MAX_REQUEST_BYTES = 20_000_000
MAX_REQUEST_PROBLEMS = 1000


def _read(place: int, record: Any) -> Row:
    if not isinstance(record, dict):
        return Row(BadRow(place, "A problem must be a JSON object with a `question`."), {})
    columns = kept_columns({name: value for name, value in record.items() if name != "image"})
    if isinstance(record.get("image"), str) and record["image"]:
        encoded = "".join(record["image"].rpartition("base64,")[2].split())
        try:
            record = record | {"image": base64.b64decode(encoded, validate=True)}
        except ValueError:
            return Row(BadRow(place, "`image` must be the picture in base64."), columns)
    return Row(read_row(place, record, None, DEFAULT_OPTIONS, for_labels=False), columns)


async def _body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes.")
    return body


async def _json_body(request: Request) -> Any:
    body = await _body(request)
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, "The body must be JSON: a problem record or a list of them.") from error


def _file_rows(content: bytearray, name: str) -> list[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"upload{re.sub(r'[^.a-zA-Z0-9]', '', Path(name).suffix)[:10]}"
        path.write_bytes(content)
        try:
            rows = list(islice(read_rows(path, trusted=False), MAX_REQUEST_PROBLEMS + 1))
        except UniMathError as error:
            raise HTTPException(422, str(error).replace(str(path), path.name)) from error
    if len(rows) > MAX_REQUEST_PROBLEMS:
        raise HTTPException(413, f"The request is over the limit of {MAX_REQUEST_PROBLEMS:,} problems.")
    return rows


def build_api(batcher: Batcher) -> APIRouter:
    router = APIRouter()

    def solve_all(read: Iterable[Row], explain: bool) -> list[dict[str, Any]]:
        rows = list(read)
        check = any(isinstance(row.content, Problem) and row.content.answer is not None for row in rows)
        return [
            record
            for window in solve_rows(lambda problems: batcher.solve(problems, explain), rows, check)
            for record in window
        ]

    @router.post("/api/solve")
    async def solve(request: Request, explain: bool = False) -> Response:
        """A single problem that gets an `error` has the status 422. In a list, each has its own `error`."""
        body = await _json_body(request)
        records = body if isinstance(body, list) else [body]
        if len(records) > MAX_REQUEST_PROBLEMS:
            raise HTTPException(413, f"The request is over the limit of {MAX_REQUEST_PROBLEMS:,} problems.")
        solutions = await run_in_threadpool(solve_all, starmap(_read, enumerate(records, 1)), explain)
        status = 422 if body is not records and solutions[0]["error"] else 200
        return Response(
            json.dumps(solutions if body is records else solutions[0]), status, media_type="application/json"
        )

    @router.post("/api/solve-file")
    async def solve_file(request: Request, name: str, explain: bool = False) -> Response:
        """The body is a worksheet or a sheet of problems, and the suffix of `name` tells its format."""
        rows = await run_in_threadpool(_file_rows, await _body(request), name)
        return Response(json.dumps(await run_in_threadpool(solve_all, rows, explain)), media_type="application/json")

    return router
