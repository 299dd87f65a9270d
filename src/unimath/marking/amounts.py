"""Marks one claimed value: its size, its unit, its rounding and its form."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from ..processing.answer_comparing import as_ratio, is_close, is_fair_rounding, rounds_to, same_ratio, same_time
from ..processing.answer_reading import Reading
from ..processing.answer_reading_units import converted, implied_units, units_in
from ..processing.answer_writing import is_in_fractions
from ..processing.surds import Surd
from ..processing.units import CURRENCY_SIGNS, MINUTE, Unit, read_unit
from ..processing.values import Clock, Number, Quotient, Ratio, decimal_places, unsigned
from .claims import Claim
from .marks import AGREES, COPIED, DISAGREES, QUALIFIED, UNFINISHED, UNREAD, Key, Mark, wrong_form
from .qualifiers import is_a_loss, is_qualified
from .roles import in_another_role

_DIGITS_KEPT = 1e-12  # A solution's value is a float.
_SHOWN = Fraction(1, 10**4)
_ABOUT = re.compile(r"(?i)\b(?:about|approx\w*|around|roughly|nearly|estimat\w+|round\w*|nearest)\b|[≈~]")
_DEGREES = re.compile(r"(?i)[°∠⌒]|degree|angle|temperat|\barc\b|bearing|turn")
_SCIENTIFIC = re.compile(r"-?[1-9](?:\.\d+)?(?: ?[×x*·] ?10 ?\^|[eE])[-+(\d]")
_FORMS = {
    "mixed": ("a mixed number", ("mixed",)),
    "fraction": ("a fraction", ("fraction", "mixed", "exact")),
    "decimal": ("a decimal", ("decimal",)),
}
_UNIT_DOUBT = Mark("unsure", "The question does not make clear whether the given answer's unit is right.")
_NO_LAST_ZERO = Mark("unsure", "The given answer lacks its last zero. A spreadsheet may have dropped it.")
_COARSE = Mark("unsure", "The given answer is rounded more than the question allows for.")


def _is_count(key: Key) -> bool:
    return (
        bool(re.search(r"(?i)\bhow many\b(?! (?:more )?(?:degrees|per ?cent))", key.form.request)) and not key.form.unit
    )


def _asks_percent(key: Key) -> bool:
    return bool(re.search(r"(?i)(?<!\d)(?<!\d )(?:%|per ?cent)", key.form.request))


def _as_number(given: Reading, key: Key) -> list[Reading]:
    """The numbers that a given time, ratio or quotient may stand for."""
    value, ratio = given.value, as_ratio(given)
    if ratio and re.search(r"(?i)\bratio\b", key.form.request) and len(ratio.terms) == 2 and ratio.terms[1]:
        return [Reading(ratio.terms[0] / ratio.terms[1], notation="fraction")]
    if ratio and len(ratio.terms) <= 3 and max(ratio.terms[1:]) < 60:
        amount = sum((term / 60**place for place, term in enumerate(ratio.terms)), start=Fraction(0))
        return [Reading(amount, unit) for unit in (read_unit("h"), MINUTE)[: 4 - len(ratio.terms)]]
    if isinstance(value, Quotient) and key.form.notation is None:
        known = [*(r.value for r in key.stated), *map(Fraction, re.findall(r"/ (\d+)$", key.program))]
        divisors = [divisor for divisor in known if isinstance(divisor, Fraction) and divisor > value.remainder]
        return [Reading(value.whole + value.remainder / divisor) for divisor in divisors]
    return []


def _unit_of(expected: Reading, claim: Claim, key: Key) -> Unit | Mark | None:
    """The unit that the solution is in, where the given answer has one. None if that needs no converting."""
    unit = claim.reading.unit
    if unit is None or expected.unit:
        return unit and expected.unit
    if _is_count(key) or expected.mark or _asks_percent(key):
        return None if re.search(rf"(?i)(?<!\d )\b{unit.named(plural=False)}s?\b", key.form.request) else DISAGREES
    units = implied_units(key.problem, unit)
    # `$840 a week` answers a question about a week's pay.
    if len(units) != 1 and len(unit.factors) == 2 and (per := Unit(((unit.factors[1][0], 1),))):
        is_asked = re.search(rf"\b{per.named(plural=False)}(?:ly)?\b", key.form.request)
        units = implied_units(key.problem, Unit(unit.factors[:1])) if is_asked else units
    if not units and str(unit) == "year" and re.search(r"(?i)\b(?:old|older|age|ages)\b", key.text):
        return unit
    if not units and str(unit) == "lb" and "£" in key.text:
        return unit
    # A sum without any unit may be about money.
    if not units and str(unit) in CURRENCY_SIGNS and not any(known.unit or known.mark for known in key.stated):
        return unit
    return units[0] if len(units) == 1 else _UNIT_DOUBT


def _in_given_terms(number: Number, expected: Reading, claim: Claim, key: Key) -> Number | Mark:
    """The solution's number, as it would be written with the given answer's unit or sign."""
    given = claim.reading
    if given.mark == "%":
        if expected.mark == "%" or (not expected.unit and _asks_percent(key)):
            return number
        if expected.unit or expected.mark or _is_count(key):
            return DISAGREES
        is_open = "%" in key.text.replace(key.form.request, "") or re.search(r"(?i)\brate\b", key.form.request)
        return _UNIT_DOUBT if is_open and given.value == number else number * 100
    if given.mark and (expected.unit or not (expected.mark == "°" or _DEGREES.search(key.text))):
        return DISAGREES if expected.unit or _is_count(key) or given.value != number else _UNIT_DOUBT
    unit = _unit_of(expected, claim, key)
    if isinstance(unit, Mark):
        is_possible = given.unit and (given.value == number or len(implied_units(key.problem, given.unit)) > 1)
        return unit if is_possible else DISAGREES
    amount = converted(number, unit, given.unit) if unit and given.unit else number
    # The solution's unit was only inferred, and the problem has the given one too, as hours in `25 mph`.
    is_inferred = amount is not None and not (expected.unit or key.form.unit or key.problem.unit)
    if is_inferred and given.value == number != amount:
        named = {symbol for known in units_in(key.text) for symbol, _ in known.factors}
        return _UNIT_DOUBT if str(given.unit) in named else DISAGREES
    return DISAGREES if amount is None else amount


def _rounding(number: Number, claim: Claim, key: Key) -> Mark:
    """For a given value that is not the number itself."""
    given = claim.reading
    if key.form.step or key.form.figures or not given.step or not isinstance(given.value, Number):
        return DISAGREES
    is_cut = claim.after.startswith("..") and math.trunc(Fraction(number) / given.step) * given.step == given.value
    if not (rounds_to(number, given) or is_cut):
        uses_pi = "pi" in key.program and any(rounds_to(number * pi / math.pi, given) for pi in (3.14, 22 / 7))
        return Mark("unsure", "The given answer seems to use a rounded π.") if uses_pi else DISAGREES
    places = decimal_places(number) if isinstance(number, Fraction) else None
    is_long, is_money = places is None or places > 2, str(given.unit) in CURRENCY_SIGNS or key.answer[0] in "$€£₹"
    if given.step != 1:
        has_figures = unsigned(given.value) >= 10 * given.step or (is_money and given.step == Fraction(1, 100))
        is_usual = is_long and has_figures and not (is_money and given.step > Fraction(1, 100))
    else:
        is_small_unit = str(given.unit) in ("cent", "pence")
        is_usual = is_small_unit or (
            places is None and (given.mark != "" or (unsigned(given.value) >= 100 and not is_money))
        )
    is_said = _ABOUT.search(f"{claim.before} {claim.after} {key.form.request}")
    if (is_usual or is_said) and is_fair_rounding(number, given) and not (_is_count(key) and given.step == 1):
        return AGREES
    return _COARSE if given.value and (is_long or given.step < 1) else DISAGREES


def _is_simplest(given: Reading) -> bool:
    radicands = [int(digits) for digits in re.findall(r"√\(?(\d+)", given.written)]
    if isinstance(given.value, Surd):
        return set(radicands) <= {root for root, _ in given.value.terms} and not re.search("/.*√", given.written)
    fraction = re.search(r"(\d+)\)?/\(?-?(\d+)", given.written)
    return not fraction or (math.gcd(int(fraction[1]), int(fraction[2])) == 1 and fraction[2] != "1")


def _form(number: Number, expected: Reading, claim: Claim, key: Key) -> Mark:
    """For a given answer of the right value."""
    given, form = claim.reading, key.form
    is_whole = isinstance(given.value, Fraction) and given.value.denominator == 1
    if given.notation == "fraction" and is_whole and not (is_in_fractions(key.problem) or form.notation == "fraction"):
        return UNFINISHED
    if (form.simplest or re.search(r"(?i)\breduce", form.request)) and not _is_simplest(given):
        return wrong_form("its simplest form")
    if isinstance(expected.value, Surd) and given.notation == "decimal" and (form.notation == "exact" or form.simplest):
        return wrong_form("an exact value")
    if form.notation in _FORMS and not (is_whole and given.notation == "decimal" and not given.mark):
        name, notations = _FORMS[form.notation]
        is_proper = given.notation == "fraction" and form.notation == "mixed" and -1 < number < 1
        parts = re.search(r"\d (\d+)/(\d+)", given.written)
        is_top_heavy = form.notation == "mixed" and parts and int(parts[1]) >= int(parts[2])
        if given.mark == "%" or is_top_heavy or not (given.notation in notations or is_proper):
            return wrong_form(name)
    if re.search(r"(?i)\b(?:as|in|to|into) (?:an? )?(?:scientific|standard|ordinary)\b", form.request):
        is_wanted = bool(_SCIENTIFIC.match(key.answer) or re.search(r"(?i)(?:in|to) scientific", form.request))
        if bool(_SCIENTIFIC.match(given.written)) != is_wanted and (is_wanted or "10" in form.request):
            return wrong_form("scientific notation" if is_wanted else "an ordinary number")
    places = decimal_places(form.step_for(number) or Fraction(1))
    if places and given.step and not (given.unit or re.search("[$€£₹]", key.text)):
        if given.step < Fraction(1, 10**places):
            return wrong_form(f"{places} decimal place{'s' * (places > 1)}")
        if given.step > Fraction(1, 10**places) and re.match(r"(?i)(?:round|write) -?\d", form.request):
            return _NO_LAST_ZERO
    if given.notation == "mixed" and "improper" in form.request.lower() and form.notation != "mixed":
        return wrong_form("an improper fraction")
    if given.unit and form.unit and given.unit != form.unit and given.unit.dimension == form.unit.dimension:
        if any((known.value, known.unit) == (given.value, given.unit) for known in key.stated):
            return COPIED
        if not re.search(r"(?i)\bhow many\b|\bnearest\b| and (?:min|sec|inch|ounce|cent)", form.request):
            return wrong_form(f"it in {form.unit.named(plural=True)}")
    return AGREES


def _number(expected: Reading, exact: Number, claim: Claim, key: Key) -> Mark:
    given = claim.reading
    if not isinstance(given.value, Number):
        marks = [_number(expected, exact, Claim(reading), key) for reading in _as_number(given, key)]
        return AGREES if AGREES in marks else UNREAD if isinstance(given.value, str) else DISAGREES
    number = _in_given_terms(exact, expected, claim, key)
    if isinstance(number, Mark):
        return number
    value = -given.value if number < 0 < given.value and is_a_loss(claim) else given.value
    # Of several irrational roots, the solution keeps only a few decimals.
    is_finer = (
        key.solution.value is None
        and (expected.step or 1) <= _SHOWN
        and not given.mark
        and not given.unit
        and rounds_to(value, expected)
    )
    mark = AGREES if is_finer or is_close(number, value, _DIGITS_KEPT) else _rounding(number, claim, key)
    if mark is not AGREES:
        return mark
    if is_qualified(number, claim, key):
        return QUALIFIED
    return UNFINISHED if claim.is_unfinished else _form(number, expected, claim, key)


def _exact(expected: Reading, written: Number, key: Key) -> Number:
    """The solution's `value` has more digits than its `answer`, unless that is a choice or in another unit."""
    if key.solution.value is not None and expected.step and key.answer not in key.problem.choices:
        value = Fraction(repr(key.solution.value))
        simple = value.limit_denominator(10**5)
        value = simple if float(simple) == key.solution.value else value
        written = value if rounds_to(value, expected) else written
    return written if key.form.direction else key.form.rounded(written)


def _ratio(expected: Ratio, given: Reading, key: Key) -> Mark:
    fraction = re.fullmatch(r"(\d+)/(\d+)", given.written)
    ratio = Ratio(tuple(map(Fraction, fraction.groups()))) if fraction else as_ratio(given)
    if ratio is None or not same_ratio(expected, ratio):
        return DISAGREES
    return wrong_form("its simplest form") if key.form.simplest and ratio != expected else AGREES


def mark_value(expected: Reading, claim: Claim, key: Key) -> Mark:
    """Holds a claimed value against the solution's."""
    value, given = expected.value, claim.reading
    if (ratio := as_ratio(expected)) and (isinstance(value, Ratio) or "ratio(" in key.program):
        mark = _ratio(ratio, given, key)
        return QUALIFIED if mark is AGREES and in_another_role(claim, key) else mark
    if isinstance(value, Clock):
        if not same_time(expected, given):
            return DISAGREES if isinstance(given.value, Clock) else UNREAD
        return QUALIFIED if in_another_role(claim, key) else AGREES
    if isinstance(value, Quotient):
        return AGREES if given.value == value or (given.value == value.whole and not value.remainder) else DISAGREES
    if not isinstance(value, Number):
        return AGREES if given.value == value else DISAGREES if type(given.value) is type(value) else UNREAD
    mark = _number(expected, _exact(expected, value, key), claim, key)
    # A duration is written in hours and minutes, and its `value` is in minutes.
    if mark is DISAGREES and str(expected.unit) == "h" and not key.form.unit and key.solution.value == value * 60:
        return _number(replace(expected, unit=MINUTE), value * 60, claim, key)
    return mark
