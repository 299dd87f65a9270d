"""Serves a page, with nothing fetched from other hosts."""

import logging
import socket

import gradio as gr
import uvicorn
from fastapi import APIRouter, FastAPI

from ..processing.errors import InputError
from ..solver import Solver
from .api import MAX_REQUEST_BYTES, build_api
from .batcher import Batcher
from .page import build_page

logger = logging.getLogger(__name__)


def mount(page: gr.Blocks, api: APIRouter | None = None) -> FastAPI:
    app = FastAPI(title="UniMath", docs_url=None, redoc_url=None)
    if api is not None:
        app.include_router(api)
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["ui-monospace", "monospace"])
    return gr.mount_gradio_app(
        app, page, "/", theme=theme, max_file_size=MAX_REQUEST_BYTES, footer_links=[], ssr_mode=False
    )


def build_app(solver: Solver) -> FastAPI:
    solver.load()
    batcher = Batcher(solver)
    return mount(build_page(batcher), build_api(batcher))


def serve(app: FastAPI, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Nothing can listen on {host}:{port} ({error}). Choose another --port or --host.") from error
    logger.info("Serving on http://%s:%d", host, port)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
