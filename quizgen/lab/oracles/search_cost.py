"""Costs by walking through the search and keeping a tally, with no formula."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import repeat
from math import prod
from typing import Any

ROUTE = "a step-by-step tally of the search"


def tally(vocabulary: int, steps: int, width: int, endings: Sequence[int] = ()) -> list[int]:
    """The scores computed at each step."""
    growing, finished, scores = 1, 0, []
    for step in range(1, steps + 1):
        scores.append(growing * vocabulary)
        finished += endings.count(step)
        growing = min(scores[-1], width - finished)
    return scores


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    size = givens["vocabulary"], givens["steps"]
    beam, sequences = tally(*size, givens["width"]), prod(repeat(*size))
    found = {
        "greedy": sum(tally(*size, 1)),
        "beam_step": beam[1],
        "beam": sum(beam),
        "exhaustive": sequences,
        "exhaustive_log10": float(Decimal(sequences).log10()),
        "with_endings": sum(tally(*size, givens["width"], givens["endings"])),
    }
    if budget := givens["budget"]:
        widths = range(1, givens["vocabulary"] + 1)
        found["widest"] = bisect_right(widths, budget, key=lambda width: sum(tally(*size, width)))
    return found
