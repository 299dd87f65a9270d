"""The readers' messages name a command's options. On the page they name its controls."""

import re

_UNDER = "under Reading options"
_CHANGES = {
    r"Pass --dates day-first or --dates month-first": f"Choose the order of dates {_UNDER}",
    r"change --dates": f"change the order of dates {_UNDER}",
    r"Pass --decimal , or --decimal \.": f"Choose the decimal mark {_UNDER}.",
    r"pass --encoding \([^()]*\)": f"choose its text encoding {_UNDER}",
    r"Pass --sheet with one of|--sheet picks another": "Choose a sheet",  # views.js makes buttons of the names
    r"Pass it as --input": "Open it under Mark a worksheet",
    r"An uploaded problem cannot name an image file\. Send the picture itself": (
        "The picture is in another file. Put it into a Word file or a PDF, with its question"
    ),
    r"The table cannot be a file's name here\. Send its text or its rows": (
        "The table is in another file. Put its cells in place of the file's name"
    ),
    r"`([^`]*)`": r"“\1”",
}


def for_the_page(message: str) -> str:
    for pattern, replacement in _CHANGES.items():
        message = re.sub(pattern, replacement, message)
    return message
