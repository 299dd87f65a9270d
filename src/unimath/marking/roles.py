"""Finds a right value in the wrong role: what was spent for what is left, a son's age for his father's."""

import re

from ..processing.answer_reading import find_readings, last_clause
from ..processing.units import CURRENCY_SIGNS
from .claims import Claim
from .marks import Key

_MORE = r"more|extra|most|(?:larg|bigg|great|high|long|tall|old|heavi|fast|far|furth|farth|wid|deep|lat)e(?:r|st)"
_LESS = r"less|least|(?:small|few|low|short|young|light|cheap|slow|earli)e(?:r|st)"
_COMPARES = (
    rf"{_MORE}|{_LESS}|than|differ\w*|chang\w+|\w+creas\w+|need\w*|must|should|ha(?:s|ve) to|left|remain\w*|sav\w+"
    r"|still|other|additional|enough|by how|gain\w*|profit|discount|short|times|compar\w+"
)
_EACH = "each|per|every"
_PERIOD = "second|minute|hour|day|week|month|year"
_QUANTITIES = (
    "area|perimeter|volume|circumference|radius|diameter|width|length|height|median|mode|range|discount|tax|price|cost"
)
_LEFT, _PAID = r"left|leftover|remain\w*|change", r"spen[dt]s?|paid|pays?|costs?|new price|sale price|final price"
_GONE = rf"{_PAID}|owe[sd]?|ate|eats?|eaten|gave|gives?|uses?|used|sold|sells?|lost|loses?|broken"
_START = r"starts?|started|beg[ai]ns?|departs?|leaves? at|originally|at first|before"
_END = r"ends?|ended|finish\w*|arriv\w+|now"
_SAVED = r"(?:reduced|discounted|fell|rose|\w+creased) by|saves?|saved|discount"
_TOTAL = r"altogether|together|combined|in all|in total|between them"
# What a question asks for, and the words beside a value that make it something else.
_OTHER_ROLES = {
    _LEFT: f"{_GONE}|{_START}",
    _GONE: f"{_LEFT}|{_SAVED}",
    _START: f"{_END}|{_LEFT}|ate|gave|lost|spent",
    _END: _START,
    "now": _SAVED,
    _SAVED: f"{_PAID}|{_LEFT}",
    r"more .*needs?": r"costs?|change|left(?! to)",
    r"(?:does|did|will|do|is) each": rf"(?:{_TOTAL}|left over)$",
    r"(?:more|fewer|less) .*than|difference": "altogether|together|combined|in all",
    "present": "absent",
    "absent": "present",
    "full|filled": "empty|left over|leftover",
    "wins?|won": "loses?|lost",
}
_NO_NAMES = (
    r"(?:The|An?|How|What|When|Who|Which|If|It|Its|They|There|This|That|He|She|His|Her|We|You|Each|In|So|Find)\b"
)
_NAME = rf"\b(?!{_NO_NAMES})[A-Z][a-z]+\b(?!'s)"
_KIN = (
    r"(?:[Hh]is|[Hh]er|[Tt]heir|[A-Z][a-z]+'s) "
    r"(?:mother|father|mum|mom|dad|sister|brother|son|daughter|aunt|uncle|cousin|friend|grand\w+)"
)
_IS = r"(?:is|was|will be|=)"


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{words})\b", text))


def opposes(text: str, request: str) -> bool:
    """Whether the text speaks of the least where the request asks for the most, or the reverse."""
    asked, said = ([_has(words, part) for words in (_MORE, _LESS)] for part in (request, text))
    return sum(asked) == sum(said) == 1 and asked != said


def _asking(key: Key) -> str:
    """The request without a condition that opens it."""
    return re.sub(r"(?i)^(?:if|after|when)\b.*, (?=how|what)", "", key.form.request)


def _subject(claim: Claim, key: Key) -> str:
    """The person of the story with whom the value's clause opens."""
    opening = re.match(rf"({_NAME})(?: [a-z]+| =){{1,3}} $", last_clause(claim.before).lstrip())
    is_person = opening and opening[1].lower() not in key.text
    return opening[1] if opening and is_person and _has(opening[1], key.problem.question) else ""


def _is_another_person(claim: Claim, key: Key) -> bool:
    request, subject = _asking(key), _subject(claim, key)
    named = re.findall(_NAME, request[1:])
    if re.search(rf"{_KIN} {_IS} $", claim.before):
        return bool(re.search(rf"\b{_IS} {_NAME}", request)) and not re.search(_KIN, request)
    if not subject or subject in named or _has("he|she|they", request):
        return False
    if re.search(rf"\b{_IS} {_KIN}", request):
        return bool(re.search(rf" {_IS} $", claim.before))
    return bool(re.search(rf"\b(?:{_IS}|does|did|will|has|can) {_NAME}", request)) and not _has(_COMPARES, claim.after)


def _compares_wrongly(claim: Claim, key: Key) -> bool:
    """`17 fewer`, where nothing is compared or it is the other way round; `Ben has 17`, where he has 17 fewer."""
    request = _asking(key)
    said = re.match(rf"(?i)(?: [a-z]+)? ({_MORE}|{_LESS}|short|ago|times as)\b", claim.after)
    if str(claim.reading.unit) == "year" and _has("how old", request) and re.search(r"(?i)\bin $", claim.before):
        return True
    behind = re.search(r"\bthan (?:the )?(\w+)\W*$", request)
    is_behind = bool(behind and re.match(rf"(?i) ?(?:the )?{behind[1]}(?: [a-z]+){{1,2}} $", last_clause(claim.before)))
    if not said or re.search("st$", said[1]):
        return is_behind and not _has("than", claim.after)
    if said[1].lower() in ("ago", "short", "times as"):
        return not _has(f"{said[1].split()[0]}|need|more|long|far", request)
    if not _has(_COMPARES, request):
        return True
    if _has(_LEFT, request) and _has("than", claim.after):
        return not _has("than", request)
    is_turned = is_behind or any(
        _has(f"than {name}", claim.after) for name in re.findall(rf"({_NAME}).* than", request)
    )
    return _has("than", request) and _has(f"{_MORE}|{_LESS}", request) and opposes(said[1], request) != is_turned


def _is_the_opposite(claim: Claim, key: Key) -> bool:
    clause, request = last_clause(claim.before), _asking(key)
    following = re.split(r"[,;.(]| (?:after|before|and|with|of|if|when) ", claim.after)[0]
    said = " ".join([*clause.split()[-3:], "#", *following.split()[:3]])
    # In `13 are boys`, the story tells of the others.
    others = "|".join(re.findall(r"\d+ (?:of them )?are ([a-z]{3,})\b(?=[.,]| and)", key.problem.question))
    if others and (named := re.match(rf"(?: are)? ({others})\b", claim.after)) and not _has(named[1], request):
        return _has("how many", request) and not _has(f"{_TOTAL}|total|now", request)
    return any(
        _has(asked, request) and _has(other, said) and not (_has(other, request) or _has(asked, clause + claim.after))
        for asked, other in _OTHER_ROLES.items()
    )


def _is_the_complement(claim: Claim, key: Key) -> bool:
    """`18 walk`, where those who do not walk are asked for, or the reverse; `P(blue)` for the chance of red."""
    request, following = _asking(key), re.split(r"[,;.(]| (?:and|but|so|who|that) ", claim.after)[0]
    if event := re.search(r"\bP\(([a-z]{3,})\) ?= ?$", claim.before):
        return _has(event[1], key.problem.question) and not _has(event[1], request)
    asked, said = (re.search(r"(?:\bnot|n't) ([a-z][a-z ]*)", text) for text in (request, following))
    if asked and not said:
        return _has(asked[1].strip(), following) and not _has("no|non|without|never", following)
    return bool(said and not asked and _has(said[1].strip(), request))


def _is_another_rate(claim: Claim, key: Key) -> bool:
    """A rate where a total is asked for, or a rate for each of another thing."""
    request, question, unit = key.form.request, key.problem.question, claim.reading.unit
    if unit and len(unit.factors) == 2 and unit.factors[0][0] in CURRENCY_SIGNS:
        return not _has(rf"(?:{_PERIOD})s?|\w+ly|per|each|rate|unit|one|1", request) and "/" not in request
    rate = re.match(rf"(?i)(?: [a-z]+)??(?: (?:in|for|on))? (?:({_EACH}|apiece)|an?(?= ))\b ?([a-z]*)", claim.after)
    rate = rate or re.match(r"(?i) ?(each|every) ([a-z]+) (?:has|holds|gets|costs) $", last_clause(claim.before))
    if not rate:
        return False
    stem = rate[2][:4]  # A plural may end otherwise: shelf, shelves.
    is_a_rate = rate[1] or _has(_PERIOD, rate[2]) or _has(rf"(?:{_EACH}|^an?) (?:of \w+ )?{stem}\w*", question)
    if not is_a_rate or (stem and re.search(rf"(?i)(?<!\d )\b{stem}", request)):
        return False
    if _has(f"{_EACH}|one|1", request):
        return bool(stem) and _has(rf"(?:an?|\d+) {rate[2]}s?", question)
    return not _has(r"an?|apiece|rate|speed|fast|average|mean|unit|(?:hour|dai|week|month|year)ly", request)


def _counts_another_thing(claim: Claim, key: Key) -> bool:
    """The question counts jars, and the answer the crates that it also speaks of."""
    question, label = key.problem.question.lower(), re.fullmatch(r"([a-z]+s) ?[=:] ?", claim.before.lower())
    noun = label[1] if label else claim.noun
    is_a_thing = (noun.endswith("s") and noun not in ("is", "was", "has", "times")) or noun in ("people", "children")
    if (key.answer[0] in "$€£₹" or key.form.notation == "percent") and not (claim.reading.unit or claim.reading.mark):
        return is_a_thing and _has(noun.removesuffix("s") + "s?", question)
    asked = re.search(
        r"how many (?:more |fewer )?(?!does |are |were )((?:[a-z]+ )??([a-z]{3,})s(?: and \w+)?)\b",
        key.form.request.lower(),
    )
    if asked and re.search(rf"\d {asked[2]}s of $", claim.before):
        return True
    if not asked or not is_a_thing or noun.removesuffix("s") in asked[1] or f"{asked[2]} of {noun}" in question:
        return False
    if re.match(rf" {noun} of {asked[2]}", claim.after):
        return _has("box|bag|pack|packet|tray|crate|group|set|lot|row|pile", re.sub("e?s$", "", noun))
    is_counted = any(question[known.end :].startswith(f" {noun}") for known in key.stated)
    return is_counted and asked[2] not in re.split(" in | and ", claim.after)[0][:20]


def _names_another_quantity(claim: Claim, key: Key) -> bool:
    """`The perimeter is 24` where the area is asked for, or `y = 7` where the unknown is x."""
    letters = set(re.findall(r"(?<![a-z'])[a-z](?![a-z'])", key.problem.question.lower()))
    if claim.name and "=" in key.problem.question and letters - {"a"} and claim.name not in letters | {"a"}:
        return "_" not in key.problem.question
    named = re.search(rf"\b({_QUANTITIES}) (?:is|was|=) $", claim.before.lower())
    asked = re.findall(rf"\b(?:{_QUANTITIES})\b", key.form.request.lower())
    return bool(named and asked and named[1] not in asked and named[1] not in ("price", "cost"))


def _is_no_speed(claim: Claim, key: Key) -> bool:
    unit, asks = claim.reading.unit, re.search(r"(?i)\bhow fast\b|\b(?:what|find)\b.*\bspeed\W*$", key.form.request)
    return bool(unit and asks and ("time", -1) not in unit.dimension)


def _is_in_the_givens_unit(claim: Claim, key: Key) -> bool:
    """`15 km`, where the story pairs litres with kilometres and the question gives the kilometres."""
    unit, request = claim.reading.unit, key.form.request
    if unit is None or str(unit) in CURRENCY_SIGNS or key.form.unit or re.search("[A-Za-z]", key.answer):
        return False
    given, known = (
        {r.unit.dimension for r in find_readings(text) if r.unit} for text in (request, key.problem.question)
    )
    return given == {unit.dimension} and len(known) == 2 and not _has(f"{_COMPARES}|{_TOTAL}|total", request)


def _is_a_ratio_turned(claim: Claim, key: Key) -> bool:
    asked = re.search(r"(?i)\bratio of (?:the )?(?:number of )?([a-z]+)[a-z ]*? to (?:the )?([a-z]+)", key.form.request)
    return bool(asked and re.search(rf"(?i)\b{asked[2]} ?(?::|to) ?{asked[1]}\b", claim.before + claim.after))


_CHECKS = (
    _is_another_person,
    _compares_wrongly,
    _is_the_opposite,
    _is_the_complement,
    _is_another_rate,
    _counts_another_thing,
    _names_another_quantity,
    _is_no_speed,
    _is_in_the_givens_unit,
    _is_a_ratio_turned,
)


def in_another_role(claim: Claim, key: Key) -> bool:
    return any(check(claim, key) for check in _CHECKS)
