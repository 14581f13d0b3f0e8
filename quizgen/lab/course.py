"""The course's settings and published figures, and the rows that a call asks for."""

from collections.abc import Sequence
from itertools import product

from quizgen.lab.trials import REMEDIES, CopyRow, DirectionRow, Row

DIRECTION_LENGTH, DIRECTION_HIDDEN, DIRECTION_STEPS = 10, 32, 700
COPY_STEPS = 2500
QUICK_DIRECTION_STEPS, QUICK_COPY_STEPS = 100, 300

_DIRECTION = {  # by target, and whether the GRU reads both ways
    ("previous", False): 1.0,
    ("previous", True): 1.0,
    ("next", False): 0.2,
    ("next", True): 1.0,
}
_COPY = {  # forced, free and whole-sequence accuracy, by length and hidden size
    (4, 32): (0.998, 0.997, 0.993),
    (8, 32): (0.921, 0.794, 0.514),
    (16, 32): (0.641, 0.303, 0.000),
    (32, 32): (0.396, 0.147, 0.000),
    (16, 16): (0.470, 0.197, 0.000),
    (16, 64): (0.829, 0.564, 0.028),
    (16, 128): (0.947, 0.870, 0.405),
}
_REMEDIED = [(8, 32), (16, 32)]
_QUICK, _QUICK_REMEDIED = [(4, 32), (8, 32)], [(8, 32)]


def direction_rows(length: int, hidden: int, steps: int | None, quick: bool) -> list[DirectionRow]:
    steps = steps or (QUICK_DIRECTION_STEPS if quick else DIRECTION_STEPS)
    return [DirectionRow(target, both, length, hidden, steps) for target, both in _DIRECTION]


def copy_rows(
    lengths: Sequence[int],
    hiddens: Sequence[int],
    remedies: Sequence[str],
    *,
    steps: int | None,
    width: int,
    decoded: int,
    quick: bool,
) -> list[CopyRow]:
    """Every combination asked for; with no sizes, the course's rows and remedies on a few."""
    if lengths or hiddens:
        plain = remedied = list(product(lengths or [16], hiddens or [32]))
    else:
        plain, remedied = (_QUICK, _QUICK_REMEDIED) if quick else (list(_COPY), _REMEDIED)
    steps = steps or (QUICK_COPY_STEPS if quick else COPY_STEPS)
    return [
        CopyRow(length, hidden, remedy, steps, width, decoded)
        for remedy in remedies or REMEDIES
        for length, hidden in (plain if remedy == "none" else remedied)
    ]


def published(row: Row) -> dict[str, float]:
    """The course's figures for a model of this shape, after the course's number of steps."""
    match row:
        case DirectionRow() if (row.length, row.hidden) == (DIRECTION_LENGTH, DIRECTION_HIDDEN):
            return {"accuracy": _DIRECTION[row.target, row.bidirectional]}
        case CopyRow(remedy="none") if figures := _COPY.get((row.length, row.hidden)):
            return dict(zip(("forced", "free", "whole"), figures, strict=True))
    return {}
