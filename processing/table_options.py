"""What a file cannot say about itself."""

import codecs
from dataclasses import dataclass

from .errors import InputError


@dataclass(frozen=True)
class FileOptions:
    encoding: str = "utf-8"
    decimal: str | None = None

    def __post_init__(self) -> None:
        try:
            codecs.lookup(self.encoding)
        except LookupError as error:
            raise InputError(f"There is no encoding called {self.encoding}. Try cp1252 or utf-16.") from error


DEFAULT_OPTIONS = FileOptions()
