"""The libraries that read pictures. Each is imported when first used, so a checkpoint loads without them."""

import importlib
import os
from types import ModuleType
from typing import Any

from .errors import InputError


def library(name: str) -> ModuleType:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or ONNX Runtime reports to its maker
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise InputError(f"Reading a picture needs {name}. Run: pip install rapidocr onnxruntime") from error


class _OpenCV:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools that inspect a module ask for these
            raise AttributeError(name)
        setattr(self, name, found := getattr(library("cv2"), name))
        return found


cv2: Any = _OpenCV()
