"""Corpus BLEU and each sentence's own score by sacreBLEU."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from quizgen.lab.oracles.bleu import scored

ROUTE = "sacreBLEU"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    candidates, references, max_n = givens["candidates"], givens["references"], givens["max_n"]
    pairs = zip(candidates, references, strict=True)
    own = [scored([candidate], [group], max_n)["bleu"] for candidate, group in pairs]
    sentences = {f"sentence_{number}": score for number, score in enumerate(own, 1)}
    return scored(candidates, references, max_n) | sentences | {"mean": fmean(own)}
