"""The routes behind the web page. Results stream back to the request that asked, and the server keeps none.

A job is cancelled by closing its connection.
"""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response, StreamingResponse

from ..files.problem_files import Row, to_problem
from ..files.progress import ON_PAGE
from ..files.result_files import write_results
from ..processing.errors import InputError, UniMathError
from ..processing.records import Problem
from .shared_solver import SharedSolver
from .uploads import Form, limited
from .views import View, figure_view, question_view, row_view, solution_view, table_view
from .wording import for_the_page

STATIC = Path(__file__).with_name("static")
MAX_UPLOADED_PROBLEMS = 5000
MAX_DOWNLOAD_BYTES = 100_000_000
_PROGRESS_SECONDS = 0.3


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UniMathError as error:
        raise HTTPException(422, for_the_page(str(error))) from error


def _stream(events: AsyncIterator[View]) -> Response:
    """JSON Lines. The last tells a finished job from a lost connection."""

    async def lines() -> AsyncIterator[str]:
        try:
            with _refusing():
                async for event in events:
                    yield f"{json.dumps(event)}\n"
        except HTTPException as refusal:
            yield f"{json.dumps({'refusal': refusal.detail})}\n"
        yield '{"done": true}\n'

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


def _problem(form: Form) -> Problem:
    problem = to_problem(form.record(), None, form.options)
    if len(problem.choices) == 1:
        raise InputError("Only one choice was found. Put a semicolon between choices, as in 12; 15; 18.")
    return problem


class _Warnings(logging.Handler):
    """Those of this thread alone, as the others read other visitors' files."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._thread = threading.get_ident()
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append(for_the_page(record.getMessage()))


def _rows_and_warnings(form: Form) -> tuple[list[Row], list[str]]:
    readers, warnings = logging.getLogger("unimath.files"), _Warnings()
    readers.addHandler(warnings)
    try:
        return form.rows(MAX_UPLOADED_PROBLEMS), warnings.messages
    except InputError as error:  # The cause may be that another sheet holds the problems.
        raise InputError(" ".join([str(error), *warnings.messages])) from error
    finally:
        readers.removeHandler(warnings)


async def _worksheet_events(form: Form, solver: SharedSolver) -> AsyncIterator[View]:
    progress: View = {}

    def on_page(number: int, count: int) -> None:
        if reading.cancelling():
            raise InputError("The visitor has left.")
        progress.update(page=number, pages=count)

    ON_PAGE.set(on_page)
    reading = asyncio.create_task(run_in_threadpool(_rows_and_warnings, form))
    try:
        while not reading.done():
            await asyncio.wait([reading], timeout=_PROGRESS_SECONDS)
            if progress:
                yield progress
    finally:
        reading.cancel()
    rows, warnings = reading.result()
    yield {"total": len(rows), "warnings": warnings}
    async for results in solver.results(rows):
        yield {"rows": [await run_in_threadpool(row_view, rows[one.place], one) for one in results]}


def _workbook(lines: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "results.xlsx"
        try:
            write_results(path, list(map(json.loads, lines.splitlines()[:MAX_UPLOADED_PROBLEMS])))
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise HTTPException(400, "These results cannot be saved. Mark the file again.") from error
        return path.read_bytes()


def build_page(solver: SharedSolver) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "page.html")

    @router.post("/page/table")
    async def table(request: Request) -> Response:
        form = await Form.of(request)
        with _refusing():
            view = await run_in_threadpool(lambda: (found := form.table()) and table_view(found))
        return Response(json.dumps(view), media_type="application/json")

    @router.post("/page/question")
    async def question(request: Request) -> Response:
        form = await Form.of(request)
        with _refusing():
            problem = await run_in_threadpool(_problem, form)

        async def events() -> AsyncIterator[View]:
            read = await run_in_threadpool(question_view, problem)
            async for (result,) in solver.results([Row(problem, {})], form.explain):
                yield read | {"solution": solution_view(result.record), "pending": result.pending}
                if result.solution and (figure := await run_in_threadpool(figure_view, problem, result.solution)):
                    yield {"figure": figure}

        return _stream(events())

    @router.post("/page/worksheet")
    async def worksheet(request: Request) -> Response:
        return _stream(_worksheet_events(await Form.of(request), solver))

    @router.post("/page/download")
    async def download(request: Request) -> Response:
        workbook = await run_in_threadpool(_workbook, await limited(request, MAX_DOWNLOAD_BYTES).body())
        return Response(workbook, media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")

    return router
