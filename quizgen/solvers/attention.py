"""One step of attention: scores, their softmax, and the context vector."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.solvers.softmax import Softmax, softmax

Vector = Sequence[Fraction]


@dataclass(frozen=True)
class NetworkScore:
    """v tanh(w·s + u·a), for the decoder's state s and one encoder state a."""

    decoder_term: Fraction
    encoder_term: Fraction
    inside: Fraction
    activation: float
    score: float


@dataclass(frozen=True)
class Attention:
    weights: Softmax
    context: tuple[float, ...]


def dot(left: Vector, right: Vector) -> Fraction:
    return sum((one * other for one, other in zip(left, right, strict=True)), Fraction())


def network_score(decoder_term: Fraction, u: Vector, v: Fraction, state: Vector) -> NetworkScore:
    encoder_term = dot(u, state)
    inside = decoder_term + encoder_term
    activation = math.tanh(inside)
    return NetworkScore(decoder_term, encoder_term, inside, activation, v * activation)


def weighted_sum(weights: Sequence[Fraction | float], values: Sequence[Fraction | float]) -> float:
    return math.fsum(float(one) * float(other) for one, other in zip(weights, values, strict=True))


def attend(scores: Sequence[Fraction | float], states: Sequence[Vector]) -> Attention:
    weights = softmax(scores)
    columns = zip(*states, strict=True)
    return Attention(weights, tuple(weighted_sum(weights.probabilities, each) for each in columns))
