"""The `math-reasoning` pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from transformers import AutoModelForSeq2SeqLM, Pipeline, PreTrainedModel, ProcessorMixin
from transformers.pipelines import PIPELINE_REGISTRY

from .processing_unimath import UniMathProcessor, processor_settings
from .records import Problem, Solution
from .solving_model import ModelWriter
from .solving_parser import ParserWriter
from .solving_path import attempt_all
from .solving_torch import TorchEngine
from .table_options import FileOptions

TASK = "math-reasoning"
_PROBLEM_FIELDS = ("image", "table", "choices", "context", "task")
_TABLE_OPTIONS = tuple(option.name for option in fields(FileOptions))


@dataclass
class _Request:
    """A whole list passes through the pipeline as one item, since the search batches it by length itself."""

    items: list[Any]
    batch_size: int


class MathReasoningPipeline(Pipeline):
    """Solves a question, a problem record, or a list of either, and returns solution records.

    ```python
    solver = pipeline("math-reasoning", model=path, trust_remote_code=True)
    solver("What is 15% of 80?")["answer"]
    ```

    Takes `image`, `table`, `choices`, `context`, `task` and `explain`, and any field of `Decoding`. `sheet`, `dates`,
    `decimal` and `encoding` say how to read the table.
    """

    _load_processor = False  # transformers finds none for a model that is already loaded
    _load_tokenizer = False
    _load_image_processor = False
    _load_feature_extractor = False

    def __init__(
        self, model: PreTrainedModel, *args: Any, processor: ProcessorMixin | str | Path | None = None, **kwargs: Any
    ) -> None:
        named = processor is None or isinstance(processor, str | Path)
        found: ProcessorMixin = model.get_processor(processor) if named else processor
        # The package and a checkpoint each have their own copy of the classes, errors included.
        if not isinstance(found, UniMathProcessor):
            found = UniMathProcessor(found.tokenizer, **processor_settings(found))
        super().__init__(model, *args, processor=found, **kwargs)

    def save_pretrained(self, save_directory: str | Path, **kwargs: Any) -> None:
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> Any:
        return self.model.push_to_hub(repo_id, processor=self.processor, **kwargs)

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict[str, Any], ...]:
        return {name: kwargs.pop(name) for name in _PROBLEM_FIELDS if name in kwargs}, kwargs, {}

    def __call__(self, inputs: Any, image: Any = None, *, batch_size: int = 32, **kwargs: Any) -> Any:
        single = isinstance(inputs, str | Mapping)
        kwargs |= {} if image is None else {"image": image}
        solutions = super().__call__(_Request([inputs] if single else list(inputs), batch_size), batch_size=1, **kwargs)
        return solutions[0] if single else solutions

    def preprocess(self, request: _Request, **shared: Any) -> _Request:
        records = [shared | ({"question": item} if isinstance(item, str) else dict(item)) for item in request.items]
        return _Request(records, request.batch_size)

    def _forward(self, request: _Request, explain: bool = False, **decoding: Any) -> list[Solution]:
        options = {name: decoding.pop(name) for name in _TABLE_OPTIONS if name in decoding}
        processor, settings = self.processor, replace(self.processor.decoding_settings, **decoding)
        writer = ModelWriter(TorchEngine(self.model, processor), processor, settings, request.batch_size)
        parser = [ParserWriter(processor.tokenizer.clean, settings)] if processor.target == "program" else []
        problems = [Problem.from_record(record, **options) for record in request.items]
        return [attempt.solution for attempt in attempt_all(problems, [*parser, writer], explain)]

    def postprocess(self, solutions: list[Solution]) -> list[dict[str, Any]]:
        return [solution.to_record() for solution in solutions]


# For a model that is already loaded, `pipeline` does not look in the configuration.
if TASK not in PIPELINE_REGISTRY.get_supported_tasks():
    PIPELINE_REGISTRY.register_pipeline(TASK, MathReasoningPipeline, AutoModelForSeq2SeqLM)
