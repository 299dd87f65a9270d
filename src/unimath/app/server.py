"""Serves a page, with nothing fetched from other hosts."""

import logging
import mimetypes
import socket

import uvicorn
from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from ..processing.errors import InputError, UniMathError
from ..solver import Solver
from .api import build_api
from .page import STATIC, build_page
from .shared_solver import SharedSolver

logger = logging.getLogger(__name__)

mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which a browser will not run.


async def _refusal(request: Request, error: Exception) -> Response:
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, 422)


def mount(*routers: APIRouter) -> FastAPI:
    app = FastAPI(title="UniMath", docs_url=None, redoc_url=None, exception_handlers={UniMathError: _refusal})
    for router in routers:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def build_app(solver: Solver) -> FastAPI:
    solver.load()
    shared = SharedSolver(solver)
    return mount(build_page(shared), build_api(shared))


def serve(app: FastAPI, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Nothing can listen on {host}:{port} ({error}). Choose another --port or --host.") from error
    logger.info("Serving on http://%s:%d", host, port)
    # A browser must ask again for the scripts, which change with the package.
    headers = [("Cache-Control", "no-cache")]
    uvicorn.Server(uvicorn.Config(app, log_level="warning", headers=headers, timeout_graceful_shutdown=2)).run(
        [listener]
    )
