"""The HTTP API: problem records or files go in, and solution records come out."""

import base64
import json
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from ..files.columns import kept_columns
from ..files.options import FileOptions
from ..files.problem_files import BadRow, Row, read_row
from ..processing.tables import Table
from .shared_solver import SharedSolver
from .uploads import Form, Upload, limited

MAX_REQUEST_PROBLEMS = 1000


def _read(place: int, record: Any, options: FileOptions) -> Row:
    if not isinstance(record, dict):
        return Row(BadRow(place, "A problem must be a JSON object with a `question`."), {})
    columns = kept_columns(
        {name: value for name, value in record.items() if name != "image" and not isinstance(value, Table)}
    )
    if isinstance(record.get("image"), str) and record["image"]:
        encoded = "".join(record["image"].rpartition("base64,")[2].split())
        try:
            record = record | {"image": base64.b64decode(encoded, validate=True)}
        except ValueError:
            return Row(BadRow(place, "`image` must be the picture in base64."), columns)
    return Row(read_row(place, record, None, options, for_labels=False), columns)


async def _json_body(request: Request) -> Any:
    body = await limited(request).body()
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, "The body must be JSON: a problem record or a list of them.") from error


def _reply(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


def build_api(solver: SharedSolver) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/solve")
    async def solve(request: Request, explain: bool = False) -> Response:
        """A single problem that gets an `error` has the status 422. In a list, each has its own `error`."""
        form = await Form.of(request)
        body = await (run_in_threadpool(form.record) if Form.is_in(request) else _json_body(request))
        records, options = body if isinstance(body, list) else [body], form.options
        if len(records) > MAX_REQUEST_PROBLEMS:
            raise HTTPException(413, f"The request is over the limit of {MAX_REQUEST_PROBLEMS:,} problems.")
        rows = await run_in_threadpool(list, (_read(place, one, options) for place, one in enumerate(records, 1)))
        solutions = await solver.records(rows, explain or form.explain)
        return _reply(solutions) if body is records else _reply(solutions[0], 422 if solutions[0]["error"] else 200)

    @router.post("/solve-file")
    async def solve_file(request: Request, name: str = "", explain: bool = False) -> Response:
        """The body is a form with `file` and perhaps `key`, or else a file in the format that `name` tells."""
        form = await Form.of(request)
        if not Form.is_in(request):
            if not name:
                raise HTTPException(422, "Send a form with `file`, or give the file's name, as in ?name=quiz.pdf.")
            form.files["file"] = Upload(name, await limited(request).body())
        rows = await run_in_threadpool(form.rows, MAX_REQUEST_PROBLEMS)
        return _reply(await solver.records(rows, explain or form.explain))

    return router
