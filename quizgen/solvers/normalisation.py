"""Finished hypotheses ranked by log P / length^α."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise

from quizgen.solvers.beam import Hypothesis, Tokens, compare


@dataclass(frozen=True)
class Ranking:
    alpha: Fraction
    scored: tuple[Hypothesis, ...]  # in the order given
    order: tuple[int, ...]  # indices, best first; a tie goes to the one given first
    has_tie: bool


def finished(tokens: Tokens, factors: Sequence[Fraction]) -> Hypothesis:
    """`tokens` include the end token. `factors` multiply to the probability of them all."""
    probability = math.prod(factors)
    log = math.log(probability)
    return Hypothesis(tokens, tuple(factors), (), probability, log, log, finished=True)


def rank(hypotheses: Sequence[Hypothesis], alpha: Fraction) -> Ranking:
    scored = tuple(
        each._replace(score=each.log_probability / math.pow(len(each.tokens), alpha))
        for each in hypotheses
    )

    def best_first(one: int, other: int) -> int:
        return compare(scored[other], scored[one], alpha)

    order = tuple(sorted(range(len(scored)), key=cmp_to_key(best_first)))
    return Ranking(alpha, scored, order, any(best_first(*pair) == 0 for pair in pairwise(order)))
