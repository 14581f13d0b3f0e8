"""What a search costs, in scores: one for each token tried after each hypothesis.

A beam is no wider than the vocabulary, so the first step fills it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Costs:
    greedy: int
    beam_step: int  # any step after the first
    beam: int
    sequences: int  # that exhaustive search compares
    sequences_log10: float


@dataclass(frozen=True)
class Widest:
    quotient: float
    width: int


def beam_scores(vocabulary: int, steps: int, width: int) -> int:
    """The first step extends only the start."""
    return vocabulary + (steps - 1) * width * vocabulary


def costs(vocabulary: int, steps: int, width: int) -> Costs:
    return Costs(
        greedy=beam_scores(vocabulary, steps, 1),
        beam_step=width * vocabulary,
        beam=beam_scores(vocabulary, steps, width),
        sequences=vocabulary**steps,
        sequences_log10=steps * math.log10(vocabulary),
    )


def widest_beam(vocabulary: int, steps: int, budget: int) -> Widest:
    left, per_hypothesis = budget - vocabulary, (steps - 1) * vocabulary
    return Widest(left / per_hypothesis, left // per_hypothesis)


def idle_steps(steps: int, endings: Sequence[int]) -> list[int]:
    """For each hypothesis that ends at a given step, the later steps that it sits out."""
    return [steps - ending for ending in endings]
