"""Reads plain text and Markdown as blocks. Pasted text often keeps its Markdown, so both are read alike."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from urllib.parse import unquote

from .blocks import Block, Line, Picture
from .grids import from_rows
from .notation import lowered, on_one_line, raised
from .wording import PART, is_title, read_label

_IMAGE = re.compile(r"!\[[^\[\]]*\]\(<?([^()>\"]+?)>?(?: \"[^\"]*\")?\)|<img [^<>]*?src=\"([^\"]+)\"[^<>]*>")
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|`)(?=[^\s*])([^*`]{1,500}?)(?<=\S)\1(?![\d*(])")
_UNDERSCORES = re.compile(r"(?<![\w\\])(__?)(?=[A-Za-z]|\d+[.)]\1)([^_]{1,500}?)(?<=\S)\1(?!\w)")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")  # left by a terminal
_TAGS = re.compile(r"</?(?:b|i|u|p|em|strong|span|div|center|details|summary|br|hr)(?: [^<>]*=[^<>]*)? ?/?>|<!--.*?-->")
_PAGE_END = re.compile(r"(?i)\W*page (\d{1,4}) (?:of|/) \d+\W*")


def _plain(text: str) -> str:
    text = re.sub(r"<sup>([^<>]*)</sup>", lambda found: raised(found[1]), text)
    text = re.sub(r"<sub>([^<>]*)</sub>", lambda found: lowered(found[1]), text)
    text = re.sub(r"(?i)<summary>[^<>]*(?:answer|solution)[^<>]*</summary>", " Answer: ", text)
    text = re.sub(r"\[([^\[\]]+)\]\(https?://[^()]*\)", r"\1", _TAGS.sub(" ", text))
    for pattern in (_EMPHASIS, _EMPHASIS, _UNDERSCORES):
        text = pattern.sub(r"\2", text)
    text = re.sub(r"\\([_.*#])|(?<=\s)\\$", r"\1", re.sub(r"&#?\w+;", lambda name: html.unescape(name[0]), text))
    return re.sub(r"\s{2,}|\t", "\t", on_one_line(text).replace("\xa0", " ").strip())


def _without_bullet(text: str) -> str:
    """A dash before a bare number may be a minus."""
    found = re.match(r"[-*+•]\s+(?:\[[ xX]\]\s+)?(.*)", text)
    is_bullet = found and (text[0] in "*•" or PART.match(found[1]) or re.match(r"[^=]*[A-Za-z]{3}", found[1]))
    return found[1] if found and (is_bullet or read_label(found[1])) else text


def _cells(line: Block) -> list[str]:
    """Bars that hug their content, as in `|x| + |y|`, mark absolute values."""
    if not isinstance(line, Line) or "|" not in line.text or read_label(line.text):
        return []
    if re.search(r"\|[^|\s][^|]*(?<=\S)\|(?: ?[-+=<>≤≥×] |$)", line.text) and re.search("[=<>≤≥+]", line.text):
        return []
    inner = line.text[1:].removesuffix("|") if line.text.startswith("|") else line.text
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def _lines(source: Iterable[str], is_markdown: bool) -> Iterator[Block]:
    page, apart, ones = 1, True, 0
    for raw, following in pairwise(chain(source, [""])):
        page += raw.count("\f")
        raw = _COLOURS.sub("", raw.replace("\f", "")).rstrip()
        hashes, text = re.match(r"\s*(?:> )*(#{1,6}\s+)?(.*)", raw, re.DOTALL).groups()  # type: ignore[union-attr]
        is_underlined = re.fullmatch(r"={3,}|-{3,}", following.strip()) and re.match(r"[A-Za-z][^?|]*[^?.|]$", text)
        heading = bool(hashes or (is_underlined and apart) or re.fullmatch(r"\*\*[^*]+\*\*:?", text))
        pictures = [Picture(unquote(first or second), page) for first, second in _IMAGE.findall(text)]
        text = _without_bullet(_plain(_IMAGE.sub("", text.rstrip("# ") if hashes else text)))
        if re.fullmatch(r"[\s|:+]*-[-\s|:+]*", text) and re.search(r"[|+]", text):  # a table's rule
            continue
        label = read_label(text)
        if is_markdown and label and label.style == "." and not raw[0].isspace():  # Markdown counts `1. 1. 1.` itself
            ones = ones + 1 if label.number == 1 and text[1:2] == "." and not hashes else 0
            text = f"{ones}{text[1:]}" if ones > 1 else text
        elif heading or (
            text and (apart or is_title(text)) and not raw[0].isspace() and not re.match(r"Answer:|.*\|", text)
        ):
            ones = 0
        is_content = text not in ("", ">") and not text.startswith("```")
        if is_content:
            indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
            yield Line(text, page, apart or heading, heading, indent)
        yield from pictures
        apart = not is_content or bool(hashes)
        if footer := _PAGE_END.fullmatch(text):
            page = max(page, int(footer[1]) + ("\f" not in following))


def text_blocks(source: Iterable[str], is_markdown: bool = False) -> Iterator[Block]:
    for is_table, group in groupby(_lines(source, is_markdown), lambda block: bool(_cells(block))):
        if not is_table:
            yield from group
            continue
        lines = list(group)
        yield from from_rows([_cells(line) for line in lines], lines[0].page) if len(lines) > 1 else lines
