"""Error analysis: is a bad output the search's fault, or the model's?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

_FLOAT_NOISE = 1e-12


@dataclass(frozen=True)
class Scored:
    log_p: float
    length: int
    divisor: float  # length^α
    score: float


@dataclass(frozen=True)
class Verdict:
    human: Scored
    search: Scored
    tied: bool
    search_at_fault: bool  # the model prefers the human's output, which the search missed


def log_probability(probabilities: Sequence[Fraction]) -> float:
    return math.fsum(map(math.log, probabilities))


def scored(log_p: Fraction | float, length: int, alpha: Fraction | float) -> Scored:
    divisor = math.pow(length, alpha)
    return Scored(float(log_p), length, divisor, float(log_p) / divisor)


def judge(human: Scored, search: Scored) -> Verdict:
    """On a tie the search found an output as good as the human's, so the model is at fault."""
    tied = math.isclose(human.score, search.score, rel_tol=_FLOAT_NOISE)
    return Verdict(human, search, tied, human.score > search.score and not tied)
