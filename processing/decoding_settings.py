"""How a checkpoint decodes by default. The processor stores these, and a caller may override each."""

from dataclasses import dataclass

from .errors import InputError

MAX_BEAMS = 64


@dataclass(frozen=True)
class Decoding:
    """
    Args:
        beams: How many outputs to search for.
        choice_beams: The same when there are choices, since a less likely program may be the one that matches.
        margin: Beams that trail the best by this many nats are dropped. Problems with choices keep all.
        constrained: Whether programs are held to the grammar and to the problem's operands.
        vote: Whether outputs of equal value pool their probability. If not, the best output alone counts.
        max_tokens: The longest output.
        unsure_below: The confidence below which a solution is marked unsure.
    """

    beams: int = 4
    choice_beams: int = 10
    margin: float = 5.0
    constrained: bool = True
    vote: bool = True
    max_tokens: int = 160
    unsure_below: float = 0.5

    def __post_init__(self) -> None:
        if not (1 <= self.beams <= MAX_BEAMS and 1 <= self.choice_beams <= MAX_BEAMS):
            raise InputError(f"The number of beams must be from 1 to {MAX_BEAMS}.")
        if not 0 <= self.unsure_below <= 1:
            raise InputError("The confidence threshold must be from 0 to 1.")
        if self.margin <= 0 or self.max_tokens < 1:
            raise InputError("The margin and the longest output must be positive.")

    def constrains(self, style: str) -> bool:
        """Only programs and facts have a grammar to be held to."""
        return self.constrained and style in ("program", "facts")
