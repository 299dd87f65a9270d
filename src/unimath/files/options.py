"""The one place where a file's bytes become text."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ..processing.errors import InputError
from ..processing.table_options import DEFAULT_OPTIONS, FileOptions

_LINES_AT_ONCE = 32


def read_lines(path: Path, options: FileOptions = DEFAULT_OPTIONS, longest: int = -1) -> Iterator[str]:
    """A text file's lines, whatever their endings, without a byte-order mark."""
    try:
        with path.open(encoding=options.encoding) as file:
            source = iter(partial(file.readline, longest), "")
            while lines := list(islice(source, _LINES_AT_ONCE)):
                if max(map(len, lines)) == longest:
                    raise InputError(f"A line of {path} reaches the limit of {longest:,} characters. Make it shorter.")
                if "\0" in (text := "".join(lines)):
                    raise UnicodeError
                yield from (line.removeprefix("\ufeff") for line in lines) if "\ufeff" in text else lines
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {options.encoding} text. Save it as UTF-8, or pass --encoding (Excel: cp1252 or utf-16)."
        ) from error
