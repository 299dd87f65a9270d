"""Sizes past which a file is refused before it can cost much time or memory."""

MAX_COLUMNS = 1_000
MAX_EMPTY_ROWS = 1_048_576  # all the rows of a spreadsheet
MAX_LINE_CHARACTERS = 1_000_000
MAX_LINES_IN_A_ROW = 5_000
MAX_UNCLOSED_QUOTES = 100
MAX_UNPACKED_BYTES = 50_000_000
MAX_BLANK_CELLS = 20_000
