"""Sizes past which a file is refused before it can cost much time or memory."""

MAX_LINE_CHARACTERS = 1_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_BLANK_CELLS = 20_000
