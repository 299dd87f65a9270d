"""UniMath: one small model that solves word, table, geometry and headline-number problems and shows its steps.

Importing the package registers its classes with transformers' Auto classes.
"""

from importlib.metadata import version

from .checkpoints.publishing import push_to_hub
from .modeling_unimath.configuration_unimath import UniMathConfig
from .modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from .processing.errors import InputError, ProgramError, UniMathError
from .processing.input_figures import solve_facts
from .processing.pipeline_unimath import MathReasoningPipeline
from .processing.processing_unimath import UniMathProcessor
from .processing.program_executor import execute
from .processing.records import Problem, Solution
from .registration import register_auto_classes
from .solver import Solver, solve
from .tokenization.tokenization_unimath import UniMathTokenizer

__version__ = version("unimath-reasoner")
__all__ = [
    "InputError",
    "MathReasoningPipeline",
    "Problem",
    "ProgramError",
    "Solution",
    "Solver",
    "UniMathConfig",
    "UniMathError",
    "UniMathForConditionalGeneration",
    "UniMathProcessor",
    "UniMathTokenizer",
    "execute",
    "push_to_hub",
    "solve",
    "solve_facts",
]

register_auto_classes()
