"""The reasoner as a writer of programs. It is loaded when a problem first needs it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .grammar import Grammar
from .identity import ReasonerName
from .loading import Loaded, load_reasoner, reporting_shortage
from .prompts import TUNED_PROMPT, Brief, examples, problem_text
from .search import Request, Sample, search
from .token_tree import TokenTree

MAX_PROBLEM_TOKENS = 768
_BEGUN_ALONE = 3

# Is shown a problem's place and its samples so far, and says how many further ones are wanted.
More = Callable[[int, Sequence[Sample]], int]


class Reasoner:
    def __init__(self, named: ReasonerName, device: str) -> None:
        self.named, self.device = named, device
        self._loaded: Loaded | None = None
        self._tree: tuple[str, TokenTree] | None = None
        self._lock = threading.RLock()  # Threads that share a solver share the tree.

    def load(self) -> Loaded:
        with self._lock:
            self._loaded = self._loaded or load_reasoner(self.named, self.device)
            return self._loaded

    def prompt_for(self, brief: Brief) -> str:
        return TUNED_PROMPT if self.named.adapter else examples(brief.prompt)

    def _tree_for(self, prompt: str) -> TokenTree:
        """Only one prompt's memory is held."""
        if self._tree is None or self._tree[0] != prompt:
            self._tree, loaded = None, self.load()
            self._tree = prompt, TokenTree(loaded.network, loaded.memory_of(prompt))
        return self._tree[1]

    def write(self, briefs: Sequence[Brief], more: More) -> Iterator[tuple[int, list[Sample]]]:
        """Yields each problem's place and samples as it is finished: none if it is too long. Raises `Unavailable`."""
        vocabulary, texts = self.load().vocabulary, [problem_text(brief.problem) for brief in briefs]
        fitting = {place for place, text in enumerate(texts) if len(vocabulary.encode(text)) <= MAX_PROBLEM_TOKENS}
        yield from ((place, []) for place in range(len(briefs)) if place not in fitting)
        prompts = {place: self.prompt_for(briefs[place]) for place in sorted(fitting)}
        for prompt in sorted(set(prompts.values())):
            places = [place for place, own in prompts.items() if own == prompt]
            # A lone problem has its steps to itself, so samples cost little beside the first, and much after it.
            begun = _BEGUN_ALONE if len(places) == 1 else 1
            requests = (Request(texts[n], Grammar(briefs[n].problem), partial(more, n), begun) for n in places)
            with self._lock, reporting_shortage():
                for n, samples in search(self._tree_for(prompt), vocabulary, requests):
                    yield places[n], samples
