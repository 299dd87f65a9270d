"""UniMath: one small model that solves word, table, geometry and headline-number problems and shows its steps.

Importing the package registers its classes with transformers' Auto classes. It does not import torch or transformers,
which take seconds: a name is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .files import table_files  # noqa: F401  (lets a table be a path)
from .registration import register_auto_classes

if TYPE_CHECKING:
    from .checkpoints.publishing import push_to_hub as push_to_hub
    from .modeling_unimath.configuration_unimath import UniMathConfig as UniMathConfig
    from .modeling_unimath.modeling_unimath import UniMathForConditionalGeneration as UniMathForConditionalGeneration
    from .processing.errors import InputError as InputError
    from .processing.errors import ProgramError as ProgramError
    from .processing.errors import UniMathError as UniMathError
    from .processing.input_figures import solve_facts as solve_facts
    from .processing.pipeline_unimath import MathReasoningPipeline as MathReasoningPipeline
    from .processing.processing_unimath import UniMathProcessor as UniMathProcessor
    from .processing.program_executor import execute as execute
    from .processing.records import Problem as Problem
    from .processing.records import Solution as Solution
    from .solver import Solver as Solver
    from .solver import solve as solve
    from .tokenization.tokenization_unimath import UniMathTokenizer as UniMathTokenizer

_MODULES = {
    "InputError": "processing.errors",
    "MathReasoningPipeline": "processing.pipeline_unimath",
    "Problem": "processing.records",
    "ProgramError": "processing.errors",
    "Solution": "processing.records",
    "Solver": "solver",
    "UniMathConfig": "modeling_unimath.configuration_unimath",
    "UniMathError": "processing.errors",
    "UniMathForConditionalGeneration": "modeling_unimath.modeling_unimath",
    "UniMathProcessor": "processing.processing_unimath",
    "UniMathTokenizer": "tokenization.tokenization_unimath",
    "execute": "processing.program_executor",
    "push_to_hub": "checkpoints.publishing",
    "solve": "solver",
    "solve_facts": "processing.input_figures",
}
__all__ = [*_MODULES]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("unimath-reasoner")
    if name not in _MODULES:
        raise AttributeError(f"module 'unimath' has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]


register_auto_classes()
