"""The reasoner as a writer of programs. It is loaded when a problem first needs it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..processing.records import Problem
from .grammar import Grammar
from .loading import Loaded, load_reasoner, reporting_shortage
from .prompts import examples, problem_text, prompt_name
from .search import Request, Sample, search
from .token_tree import TokenTree

MAX_PROBLEM_TOKENS = 768

# Is shown a problem's place and its samples so far, and says how many further ones are wanted.
More = Callable[[int, Sequence[Sample]], int]


class Reasoner:
    def __init__(self, model: str, revision: str | None, device: str) -> None:
        self.model, self.revision, self.device = model, revision, device
        self._loaded: Loaded | None = None
        self._tree: tuple[str, TokenTree] | None = None
        self._lock = threading.RLock()  # Threads that share a solver share the tree.

    def load(self) -> Loaded:
        with self._lock:
            self._loaded = self._loaded or load_reasoner(self.model, self.revision, self.device)
            return self._loaded

    def _tree_for(self, prompt: str) -> TokenTree:
        """Only one prompt's memory is held."""
        if self._tree is None or self._tree[0] != prompt:
            self._tree, loaded = None, self.load()
            self._tree = prompt, TokenTree(loaded.network, loaded.memory_of(prompt))
        return self._tree[1]

    def write(self, problems: Sequence[Problem], more: More) -> Iterator[tuple[int, list[Sample]]]:
        """Yields each problem's place and samples as it is finished: none if it is too long. Raises `Unavailable`."""
        vocabulary, texts = self.load().vocabulary, list(map(problem_text, problems))
        fitting = {place for place, text in enumerate(texts) if len(vocabulary.encode(text)) <= MAX_PROBLEM_TOKENS}
        yield from ((place, []) for place in range(len(problems)) if place not in fitting)
        for name in sorted({prompt_name(problems[place]) for place in fitting}):
            places = [place for place in sorted(fitting) if prompt_name(problems[place]) == name]
            requests = (Request(texts[n], Grammar(problems[n]), partial(more, n)) for n in places)
            with self._lock, reporting_shortage():
                for n, samples in search(self._tree_for(examples(name)), vocabulary, requests):
                    yield places[n], samples
