"""Whether a value that was read is the key, a named mistake, or part of a list."""

from fractions import Fraction

from quizgen.marking.formula import Number
from quizgen.marking.problem import Mistake, Part
from quizgen.marking.reading import Value, key_value
from quizgen.marking.rounding import Interval, Target, roundings, target


def hits(part: Part, goal: Target, value: Number) -> bool:
    # A score under 0.01 given times 100 is still at most 1, so reading left it as it was.
    return goal.holds(float(value)) or (part.times_100 and goal.holds(float(value) / 100))


def is_correct(part: Part, value: Value, tolerance: Fraction | None = None) -> bool:
    if part.accept is None:
        return bool(value == key_value(part))
    if hits(part, Target(Interval(*part.accept), part.also), value):
        return True
    if not tolerance or not value:
        return False
    key = key_value(part)
    ends = (float(key * (1 - tolerance)), float(key * (1 + tolerance)))
    return hits(part, Target(Interval.spanning(ends)), value)


def could_pass(part: Part, answer: str) -> bool:
    """Whether a mistake's answer, however it is rounded, might be marked correct."""
    value = key_value(part, answer)
    if part.accept is None:
        return is_correct(part, value)
    exact = float(value)
    # Rounding to one digit moves a value by less than half; further off, nothing can hit.
    if not part.times_100 and abs(exact - part.accept[0]) > abs(exact) + abs(part.accept[1]) / 2:
        return False
    rounded = (r for digits in range(1, part.digits + 3) for r in roundings(exact, digits))
    scaled = (r / 100 if part.times_100 and 1 < r <= 100 else r for r in (exact, *rounded))
    return any(is_correct(part, candidate) for candidate in scaled)


def named_mistake(part: Part, value: Value) -> Mistake | None:
    if part.kind != "real":
        return next((m for m in part.mistakes if key_value(part, m.answer) == value), None)
    # A student on the wrong track rounds along the way too: allow the key's own relative width.
    key = abs(float(key_value(part)))
    spread = (part.accept[1] - part.accept[0]) / key / 2 if part.accept and key else 0.0
    near = []
    for mistake in part.mistakes:
        wrong = float(key_value(part, mistake.answer))
        carried = Interval.spanning((wrong * (1 - spread), wrong * (1 + spread)))
        if hits(part, target(wrong, part.digits, [carried], bool(part.also)), value):
            near.append((abs(wrong - value), mistake))
    return min(near, key=lambda pair: pair[0])[1] if near else None


def list_share(part: Part, value: Value) -> Fraction:
    """The share for part of a list. Naming everything earns nothing."""
    if not part.listed and part.kind != "choices":
        return Fraction(0)
    key = key_value(part)
    found = len(value & key)
    if part.listed:
        share = Fraction(found - max(0, len(value) - len(key)), len(key))
    else:
        wrong_options = max(1, len(part.options) - len(key))
        share = Fraction(found, len(key)) - Fraction(len(value - key), wrong_options)
    return max(share, Fraction(0))
