"""`app` and `review`."""

import logging
from argparse import Namespace

from ..app.review_page import build_review_page
from ..app.server import build_app, mount, serve
from ..app.space import write_space
from ..checkpoints.storage import locate, read_terms
from .options import make_solver

logger = logging.getLogger(__name__)


def app(arguments: Namespace) -> None:
    if arguments.write_space:
        write_space(arguments.write_space, arguments.model)
        private = locate(arguments.model).is_dir() and read_terms(arguments.model).private
        logger.info(
            "Wrote a Space to %s. Upload it with `hf upload NAME/SPACE DIR --repo-type space%s`.",
            arguments.write_space,
            " --private" if private else "",
        )
    else:
        serve(build_app(make_solver(arguments, arguments.model)), arguments.host, arguments.port)


def review(arguments: Namespace) -> None:
    serve(mount(build_review_page(arguments.drafts)), arguments.host, arguments.port)
