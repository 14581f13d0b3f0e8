"""Beam search over next-token probabilities. A width of 1 is greedy decoding."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

Tokens = tuple[str, ...]
NextRow = Callable[[Tokens], Mapping[str, Fraction | float]]

_FLOAT_NOISE = 1e-9


class Hypothesis(NamedTuple):
    tokens: Tokens
    factors: tuple[Fraction | float, ...]  # each token's probability, given those before it
    places: tuple[int, ...]  # each token's place in its row, which settles ties
    probability: Fraction | float
    log_probability: float  # natural, and summed, so that it outlives an underflow
    score: float  # log P / length^α, where the length counts the end token
    finished: bool


@dataclass(frozen=True)
class Step:
    candidates: tuple[Hypothesis, ...]  # best first; finished ones are carried over unchanged
    kept: tuple[Hypothesis, ...]
    tied_at_cut: bool  # the last one kept only equals the first one dropped


@dataclass(frozen=True)
class Search:
    steps: tuple[Step, ...]
    best: Hypothesis
    tied_for_best: bool


START: tuple[Hypothesis, ...] = (Hypothesis((), (), (), 1, 0.0, 0.0, finished=False),)


def beam_search(
    next_row: NextRow, width: int, steps: int, eos: str | None = None, alpha: Fraction | float = 0
) -> Search:
    """Extend every kept hypothesis by every token, and keep the `width` best of them all.

    A tie goes to the sequence whose first differing token is listed first in its row.
    Tokens of probability 0 are never chosen.
    """
    if width < 1 or steps < 1:
        raise ValueError("beam search needs a width and a number of steps of at least 1")

    beam = START
    working: list[Step] = []
    while len(working) < steps and not all(kept.finished for kept in beam):
        working.append(advance(beam, next_row, width, eos, alpha))
        beam = working[-1].kept
    return Search(tuple(working), beam[0], _is_tied(working[-1].candidates, 1, alpha))


def advance(
    beam: Sequence[Hypothesis],
    next_row: NextRow,
    width: int,
    eos: str | None = None,
    alpha: Fraction | float = 0,
) -> Step:
    """One step of the search, which begins with the beam `START`."""

    def best_first(one: Hypothesis, other: Hypothesis) -> int:
        return compare(other, one, alpha) or _sign(one.places > other.places)

    grown = [child for kept in beam for child in _children(kept, next_row, eos, float(alpha))]
    if not grown:
        raise ValueError("no token has a probability above 0")
    grown.sort(key=attrgetter("score"), reverse=True)
    # Floats settle the order unless two are too close to tell apart.
    if any(first.score - second.score < _FLOAT_NOISE for first, second in pairwise(grown)):
        grown.sort(key=cmp_to_key(best_first))
    return Step(tuple(grown), tuple(grown[:width]), _is_tied(grown, width, alpha))


def _is_tied(ranked: Sequence[Hypothesis], count: int, alpha: Fraction | float) -> bool:
    return len(ranked) > count and compare(ranked[count - 1], ranked[count], alpha) == 0


def compare(one: Hypothesis, other: Hypothesis, alpha: Fraction | float = 0) -> int:
    """1, 0 or -1 as `one` scores above, the same as or below `other`; exact for Fractions."""
    left: Fraction | float = one.score
    right: Fraction | float = other.score
    p, q = one.probability, other.probability
    is_close = abs(one.score - other.score) < _FLOAT_NOISE
    if is_close and isinstance(p, Fraction) and isinstance(q, Fraction):
        # With an irrational ratio of length penalties, rational probabilities below 1 cannot tie.
        ratio = _rational_power(Fraction(len(one.tokens), len(other.tokens)), alpha)
        if ratio is not None:
            left, right = p**ratio.denominator, q**ratio.numerator
    return 0 if left == right else _sign(left > right)


def _children(
    parent: Hypothesis, next_row: NextRow, eos: str | None, alpha: float
) -> Iterator[Hypothesis]:
    if parent.finished:
        yield parent
        return
    penalty = (len(parent.tokens) + 1) ** alpha
    for place, (token, factor) in enumerate(next_row(parent.tokens).items()):
        if factor:
            log_probability = parent.log_probability + math.log(factor)
            yield Hypothesis(
                (*parent.tokens, token),
                (*parent.factors, factor),
                (*parent.places, place),
                parent.probability * factor,
                log_probability,
                log_probability / penalty,
                finished=token == eos,
            )


def _rational_power(base: Fraction, alpha: Fraction | float) -> Fraction | None:
    """base^α if that is rational: always for a whole α, and for (4/9)^½ too."""
    exponent = Fraction(str(alpha))
    degree = exponent.denominator
    top, bottom = (round(whole ** (1 / degree)) for whole in base.as_integer_ratio())
    root = Fraction(top, bottom)
    return root**exponent.numerator if root**degree == base else None


def _sign(positive: bool) -> int:
    return 1 if positive else -1
