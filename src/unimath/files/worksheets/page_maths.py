"""Puts a page's words together: fractions, roots, powers and blanks first, and then phrases."""

import re
from dataclasses import replace

from .notation import fraction, lowered, raised, root
from .page import Box, Span, around, joined

_LABEL = re.compile(r"\(?\d{1,3}[.)](?!\d)|Q\d|(?:Question|Problem)$")
_OVERLINED = "A bar over a decimal may say that its digits repeat. It is not read."


def _script(host: Span, span: Span) -> str | None:
    rise, gap = (host.base - span.base) / host.size, (span.left - host.right) / host.size
    if span.size > 0.88 * host.size or not -0.25 < gap < 0.3:
        return None
    return "up" if 0.2 < rise < 0.95 else "down" if -0.4 < rise < -0.07 else None


def with_scripts(spans: list[Span]) -> list[Span]:
    """Small print that is raised or lowered joins the word before it."""
    done: list[Span] = []
    smallest_host = max((span.size for span in spans), default=0) * 0.88
    waiting = sorted(spans, key=lambda span: span.left)
    while waiting:
        span = waiting.pop(0)
        hosts = (host for host in reversed(done) if _script(host, span)) if span.size <= smallest_host else ()
        if (host := next(iter(hosts), None)) is None:
            done.append(span)
            continue
        script, way = [span], _script(host, span)
        for other in list(waiting):
            if (
                abs(other.base - span.base) < 0.1 * span.size
                and other.size < 1.1 * span.size
                and other.left - script[-1].right < 0.45 * span.size
            ):
                script.append(other)
                waiting.remove(other)
        text = joined(script).text
        host.text += raised(text) if way == "up" else lowered(text)
        host.right = script[-1].right
    return done


def _stacked(rule: Box, spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """What stands on a bar and what hangs from it, if these make a fraction."""
    near = [
        span
        for span in spans
        if span.right > rule.left and span.left < rule.right and abs(span.y - rule.y) < 4 * span.size
    ]
    sides = (
        [span for span in near if -0.1 < (rule.y - span.bottom) / span.size < 0.6],
        [span for span in near if -0.15 < (span.top - rule.y) / span.size < 0.65],
    )
    if not all(sides) or re.match(r"[+×÷x] ?\d", joined(sides[0]).text):  # a sum in columns has a rule too
        return [], []
    size, boxes = max(span.size for span in sides[0]), [Box(*around(side)) for side in sides]
    is_centred = all(abs(box.x - rule.x) < 0.4 * size and box.width < rule.width + 0.3 * size for box in boxes)
    is_underlined = any(
        abs(span.base - sides[0][0].base) < 0.05 * size
        and span.touches(boxes[0], 0.4 * size)
        and span not in near
        and span.text[0].isalpha()
        for span in spans
    )
    if not is_centred or is_underlined or rule.width > max(box.width for box in boxes) + 1.2 * size:
        return [], []
    for side in sides:
        side += [span for span in near if span not in sides[0] + sides[1] and any(_script(host, span) for host in side)]
    return sides


def _text(spans: list[Span]) -> str:
    return joined(with_scripts(spans), wide=9).text


def with_fractions(spans: list[Span], rules: list[Box]) -> tuple[list[Span], list[Box]]:
    """The spans with fractions and roots made one, and the rules that were neither's."""
    uprights, left_over = [rule for rule in rules if rule.height > max(rule.width, 6)], []
    for rule in sorted(rules, key=lambda rule: rule.width):
        is_bar = rule.width > rule.height and not any(rule.touches(upright, 1) for upright in uprights)
        sign = (
            next(
                (
                    s
                    for s in spans
                    if s.text.endswith("√")
                    and abs(s.right - rule.left) < 0.4 * s.size
                    and abs(s.y - rule.y) < 1.5 * s.size
                ),
                None,
            )
            if is_bar
            else None
        )
        under = [
            s
            for s in spans
            if sign and s is not sign and rule.left < s.x < rule.right and -0.2 < (s.top - rule.y) / s.size < 0.7
        ]
        top, bottom = _stacked(rule, spans) if is_bar and not under else ([], [])
        if sign and under:
            main, parts = max(under, key=lambda span: span.size), [sign, *under]
            made = Span(*around([*parts, rule]), sign.text[:-1] + root(_text(under)), main.base, main.size)
        elif top:
            size, parts = max(span.size for span in top + bottom), top + bottom
            made = Span(*around([*parts, rule]), fraction(_text(top), _text(bottom)), rule.y + 0.3 * size, size)
        else:
            left_over.append(rule)
            for span in spans if is_bar else ():
                if span.left < rule.left < rule.x < span.right and -0.35 < (rule.y - span.top) / span.size < 0:
                    span.doubt = _OVERLINED if re.search(r"\.\d", span.text) else span.doubt
            continue
        spans = [span for span in spans if span not in parts] + [made]
    return with_scripts(spans), left_over


def blanks(spans: list[Span], rules: list[Box]) -> list[Span]:
    """A ruled line in a sentence is a blank, and one under a number in it is a blank that was filled."""
    found = []
    for rule in (rule for rule in rules if rule.width > rule.height):
        level = [span for span in spans if not span.block and -0.15 < (rule.y - span.base) / span.size < 0.4]
        beside = [span for span in level if span.touches(rule, 1.5 * span.size)]
        if beside and not any(rule.left < span.x < rule.right or span.left < rule.x < span.right for span in level):
            found.append(
                replace(
                    beside[0],
                    left=rule.left + 0.16 * beside[0].size,
                    right=rule.right - 0.16 * beside[0].size,
                    text="____",
                    doubt="",
                )
            )
    return found


def _with_label(words: list[Span]) -> list[Span]:
    """Textbooks set a number or a letter apart by bold print and a gap, with no stop or bracket."""
    first, second, *others = words
    is_apart = first.bold and not second.bold and second.left - first.right > 0.45 * first.size
    if is_apart and re.fullmatch(r"\d{1,3}|[a-l]", first.text):
        first = replace(first, text=first.text + ("." if first.text.isdecimal() else ")"))
    return [first, second, *others]


def in_phrases(spans: list[Span], rules: list[Box]) -> list[Span]:
    """Words that follow each other closely, with no upright rule between them."""
    uprights = [rule for rule in rules if rule.height > rule.width]
    phrases: list[list[Span]] = []
    margins = [span.left for span in spans if _LABEL.match(span.text)]
    for span in sorted(spans, key=lambda span: span.left):
        # Columns may stand close together, and their lines start under their items' numbers.
        reach = span.size * (0.7 if any(abs(span.left - margin) < 0.05 * span.size for margin in margins) else 1.1)
        fitting = [
            words
            for words in phrases
            if span.left - words[-1].right < reach
            and abs(span.base - words[-1].base) < 0.45 * max(span.size, words[-1].size)
            and not (span.block or words[-1].block)
            and not any(
                words[-1].right - 1 < rule.x < span.left + 1 and rule.top < span.y < rule.bottom for rule in uprights
            )
        ]
        if fitting:
            min(fitting, key=lambda words: abs(span.base - words[-1].base)).append(span)
        else:
            phrases.append([span])
    return [words[0] if len(words) == 1 else joined(_with_label(words)) for words in phrases]
