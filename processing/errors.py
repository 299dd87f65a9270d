"""Errors whose message is written for the user: one line, with the cause and the remedy."""


class UniMathError(ValueError):
    """Something that the user can put right."""


class InputError(UniMathError):
    """A problem, file or setting cannot be used as given."""


class ProgramError(UniMathError):
    """A program cannot be parsed or has no result."""
