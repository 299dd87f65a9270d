"""Reads UniGeo's pickles. A pickle can run any code, so only what builds plain data and arrays is allowed."""

import pickle
from pathlib import Path
from typing import Any

from ..processing.errors import InputError

UNIGEO_INSTRUCTIONS = (
    "Download UniGeo by hand from https://drive.google.com/drive/folders/1NifdHLJe5U08u2Zb1sWL6C-8krpV2z2O."
)

_ALLOWED = {
    ("builtins", "set"),
    ("builtins", "frozenset"),
    ("_codecs", "encode"),
    ("numpy", "ndarray"),
    ("numpy", "dtype"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "scalar"),
    ("numpy._core.numeric", "_frombuffer"),
}


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        current = module.replace("numpy.core", "numpy._core").replace("__builtin__", "builtins")
        if (current, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is not plain data")
        return super().find_class(current, name)


def read_pickle(path: Path) -> list[dict[str, Any]]:
    try:
        with path.open("rb") as file:
            rows = _DataUnpickler(file).load()
    except (pickle.UnpicklingError, EOFError, ValueError, TypeError, IndexError) as error:
        raise InputError(f"{path} was refused: {error}. Download it again.") from error
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{path} is not a list of UniGeo records.")
    return rows
