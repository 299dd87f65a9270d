"""What a file cannot say about itself."""

import codecs
from dataclasses import dataclass

from .errors import InputError

DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class FileOptions:
    """`decimal` is the decimal mark, `dates` the order in 03/04/2025, and `sheet` a name or a place from 1."""

    encoding: str = "utf-8"
    decimal: str | None = None
    dates: str | None = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be . or ,")
        if self.dates not in (None, *DATE_ORDERS):
            raise InputError(f"`dates` must be {' or '.join(DATE_ORDERS)}.")
        try:
            codecs.lookup(self.encoding)
        except LookupError as error:
            raise InputError(f"There is no encoding called {self.encoding}. Try cp1252 or utf-16.") from error


DEFAULT_OPTIONS = FileOptions()
