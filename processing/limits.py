"""Sizes past which input is refused. Each is set well above real use."""

from .errors import InputError

MAX_QUESTION_CHARACTERS = 8_000
MAX_GIVEN_CHARACTERS = 4_000
MAX_GIVEN_VALUES = 200
MAX_CONTEXT_CHARACTERS = 100_000
MAX_TABLE_CHARACTERS = 150_000_000
MAX_TABLE_CELLS = 6_000_000
MAX_TABLE_ROWS = 1_048_576
MAX_COLUMNS = 1_000
MAX_EMPTY_ROWS = 1_048_576  # all the rows of a spreadsheet
MAX_LINES_IN_A_ROW = 5_000
MAX_UNCLOSED_QUOTES = 100
MAX_CHOICES = 26
MAX_IMAGE_PIXELS = 64_000_000
MAX_PROGRAM_LEXEMES = 400
MAX_PROGRAM_DEPTH = 32
MAX_DIGITS = 300
MAX_UNKNOWNS = 6
MAX_DEGREE = 12
MAX_TERMS = 100
MAX_LISTED = 40
MAX_WRITTEN_CHARACTERS = 1_000
MAX_WRITTEN_SYMBOLS = 200


def check_size(subject: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"{subject} has {size:,} {unit}; the limit is {limit:,}. Make it smaller.")
