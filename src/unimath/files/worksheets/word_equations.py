"""Writes Word's equations (Office Math) on one line."""

from xml.etree.ElementTree import Element

from .blocks import LOST
from .notation import fraction, lowered, raised, root
from .word_parts import value


def equation(element: Element | None) -> str:
    if element is None or element.tag.endswith("Pr") or element.tag == "del":
        return ""

    def part(name: str) -> str:
        return equation(element.find(name))

    def setting(name: str, default: str) -> str:
        found = value(element, f"{element.tag}Pr/{name}")
        return default if found is None else found

    match element.tag:
        case "t":
            return element.text or ""
        case "f":
            return LOST if setting("type", "") == "noBar" else fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            base = f"({part('e')})" if element.find("e/f") is not None else part("e")
            return base + lowered(part("sub")) + raised(part("sup"))
        case "rad":
            return root(part("e"), part("deg"))
        case "d":
            opening, closing = setting("begChr", "("), setting("endChr", ")")
            inside = setting("sepChr", ", ").join(map(equation, element.findall("e")))
            return f"{opening}{inside}{closing}" if closing else inside  # a lone brace holds a system
        case "func":
            return f"{part('fName')} {part('e')}"
        case "eqArr":
            return "; ".join(map(equation, element.findall("e"))).replace("&", "")
        case "m" if all(len(row.findall("e")) == 1 for row in element.findall("mr")):
            return "; ".join(map(equation, element.findall("mr")))
        case "bar" | "acc":  # over digits it marks a repeating decimal
            return part("e") + "\u0305" * part("e").isdecimal()
        case "m" | "nary" | "limLow" | "limUpp" | "sPre":
            return LOST
    return "".join(map(equation, element))
