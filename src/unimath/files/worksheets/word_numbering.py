"""Works out the numbers and letters that Word shows before paragraphs, which the file does not hold."""

import re
from xml.etree.ElementTree import Element

from .word_parts import value

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def _written(number: int, form: str | None) -> str:
    form = form or ""
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26)
    elif form.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        return f"{number}." if form.startswith("decimalEnclosed") else str(number)
    return text.upper() if form.startswith("upper") else text


class Numbering:
    def __init__(self, root: Element) -> None:
        self.lists = {entry.get("numId"): entry for entry in root.findall("num")}
        self.kinds = {entry.get("abstractNumId"): entry for entry in root.findall("abstractNum")}
        self.by_style = {value(kind, "styleLink"): kind for kind in self.kinds.values()}
        self.counts: dict[Element, dict[int, int]] = {}  # lists of one kind count on together
        self.started: set[tuple[str, int]] = set()

    def _kind(self, name: str) -> Element | None:
        kind = self.kinds.get(value(self.lists.get(name), "abstractNumId"))
        linked = value(kind, "numStyleLink")
        return self.by_style.get(linked, kind) if linked else kind

    def level(self, name: str, depth: int) -> Element | None:
        kind = self._kind(name)
        if kind is None:
            return None
        own = self.lists[name].find(f"lvlOverride[@ilvl='{depth}']/lvl")
        return kind.find(f"lvl[@ilvl='{depth}']") if own is None else own

    def next_label(self, name: str, depth: int) -> str:
        """Empty for a bullet."""
        kind, level = self._kind(name), self.level(name, depth)
        if kind is None or level is None:
            return ""
        counts = self.counts.setdefault(kind, {})
        restart = value(self.lists[name], f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (name, depth) not in self.started:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(value(level, "start") or 1)
        self.started.add((name, depth))
        for deeper in [
            other for other in counts if other > depth and value(self.level(name, other), "lvlRestart") != "0"
        ]:
            del counts[deeper]
        if value(level, "numFmt") in ("bullet", "none"):
            return ""

        def count(place: re.Match[str]) -> str:
            shown = self.level(name, int(place[1]) - 1)
            return _written(counts.get(int(place[1]) - 1, int(value(shown, "start") or 1)), value(shown, "numFmt"))

        label = re.sub(r"%(\d)", count, value(level, "lvlText") or "").strip()
        return f"{label}." if label.isdecimal() else f"{label})" if label.isalpha() else label
