"""Lets a caller follow a long reading, through all the readers between."""

from collections.abc import Callable
from contextvars import ContextVar

# Called before each page with its number and the count of pages. It may raise, to stop the reading.
ON_PAGE: ContextVar[Callable[[int, int], None]] = ContextVar("on_page", default=lambda number, count: None)
