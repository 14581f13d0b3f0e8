"""Beam search as students misunderstand it. Floats will do, since no key comes from here."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from quizgen.solvers.beam import Tokens

FloatRow = Callable[[Tokens], Mapping[str, float]]
Score = Callable[[Tokens, tuple[float, ...]], float]


class Misreading(NamedTuple):
    score: Score
    children: int | None = None  # how many of one parent's extensions may survive
    drops_finished: bool = False


def misreadings(eos: str | None, alpha: float) -> dict[str, Misreading]:
    """Those that can apply under these conventions, by name, the likeliest first."""

    def right(tokens: Tokens, factors: tuple[float, ...]) -> float:
        return math.log(math.prod(factors)) / math.pow(len(tokens), alpha)

    def without_end(tokens: Tokens, factors: tuple[float, ...]) -> float:
        words = len(tokens) - (tokens[-1] == eos)
        return math.log(math.prod(factors)) / math.pow(max(words, 1), alpha)

    found = {}
    if eos and alpha:
        found["no-normalisation"] = Misreading(lambda _, factors: math.prod(factors))
        found["eos-not-counted"] = Misreading(without_end)
    found["best-child"] = Misreading(right, children=1)
    if eos:
        found["finished-dropped"] = Misreading(right, drops_finished=True)
    found["last-step-only"] = Misreading(lambda _, factors: factors[-1])
    found["probabilities-added"] = Misreading(lambda _, factors: sum(factors))
    return found


def wrong_beams(
    next_row: FloatRow, width: int, steps: int, eos: str | None, misreading: Misreading
) -> list[list[Tokens]]:
    """The beam after each step, best first. The list stops short where a row is missing."""

    def rank(path: tuple[Tokens, tuple[float, ...]]) -> float:
        return -misreading.score(*path)

    beam: list[tuple[Tokens, tuple[float, ...]]] = [((), ())]
    beams: list[list[Tokens]] = []
    for _ in range(steps):
        grown = []
        for tokens, factors in beam:
            if tokens and tokens[-1] == eos:
                grown += [] if misreading.drops_finished else [(tokens, factors)]
                continue
            children = [((*tokens, t), (*factors, p)) for t, p in next_row(tokens).items() if p]
            if not children:
                return beams
            if tokens and misreading.children:
                children = sorted(children, key=rank)[: misreading.children]
            grown += children
        beam = sorted(grown, key=rank)[:width] or beam
        beams.append([tokens for tokens, _ in beam])
    return beams
