"""Writers that keep their outputs on disk, for a run that was killed or a confidence that is fitted again."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from ..places import fingerprint, read_json, write_json
from ..processing.input_prompts import Prompt
from ..processing.solving_engine import Batch, Engine, Output, Outputs
from ..reasoner.identity import ReasonerName
from ..reasoner.prompts import Brief, problem_text
from ..reasoner.search import Sample
from ..reasoner.writer import More, Reasoner
from ..solver import Solver


def _file(folder: Path, *key: object) -> Path:
    return folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:24]}.json"


def _pixels(prompt: Prompt) -> str:
    return str(None if prompt.image is None else hashlib.sha256(prompt.image.tobytes()).hexdigest())


@dataclass
class RememberingEngine:
    """`folder` must be the model's own."""

    engine: Engine
    folder: Path

    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        found = []
        for prompts, decoding in batches:
            files = [_file(self.folder, p.ids, _pixels(p), asdict(decoding)) for p in prompts]
            if new := {file: prompt for file, prompt in zip(files, prompts, strict=True) if not file.exists()}:
                for file, outputs in zip(new, self.engine.search([(list(new.values()), decoding)])[0], strict=True):
                    write_json(file, outputs)
            found.append([[Output(*output) for output in read_json(file)] for file in files])
        return found


class RememberingReasoner(Reasoner):
    """Outputs are kept by model, adapter, prompt and problem. Empty the folder if the grammar or the search changes."""

    def __init__(self, named: ReasonerName, device: str, folder: Path) -> None:
        super().__init__(named, device)
        self.folder = folder / fingerprint(named.adapter_file)[:16] if named.adapter_file else folder

    def _file_for(self, brief: Brief) -> Path:
        named = self.named
        return _file(self.folder, named.model, named.revision, self.prompt_for(brief), problem_text(brief.problem))

    def write(self, briefs: Sequence[Brief], more: More) -> Iterator[tuple[int, list[Sample]]]:
        files, new = list(map(self._file_for, briefs)), []
        for place, file in enumerate(files):
            kept, count = [Sample(*sample) for sample in read_json(file)] if file.exists() else [], 1
            while count <= len(kept) and (added := more(place, kept[:count])):
                count += added
            if count <= len(kept):
                yield place, kept[:count]
            else:
                new.append(place)
        for n, samples in super().write([briefs[n] for n in new], lambda n, s: more(new[n], s)) if new else ():
            write_json(files[new[n]], samples)
            yield new[n], samples


def remembering(solver: Solver, folder: Path) -> Solver:
    """Has the solver's writers keep their outputs in `folder`, which several models and runs may share."""
    folder /= f"{version('unimath-reasoner')}-{solver.device.partition(':')[0]}"
    solver.engine = RememberingEngine(solver.engine, folder / f"{solver.fingerprint[:16]}-{solver.precision}")
    if solver.reasoner:
        solver.reasoner = RememberingReasoner(solver.reasoner.named, solver.device, folder / "reasoner")
    return solver
