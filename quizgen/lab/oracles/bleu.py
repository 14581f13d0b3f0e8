"""BLEU by sacreBLEU, with its tokenising, smoothing and effective order turned off."""

from collections.abc import Mapping, Sequence
from typing import Any

from sacrebleu.metrics.bleu import BLEU

ROUTE = "sacreBLEU"


def scored(
    candidates: Sequence[str], references: Sequence[Sequence[str]], max_n: int
) -> dict[str, Any]:
    metric = BLEU(tokenize="none", smooth_method="none", max_ngram_order=max_n, force=True)
    # sacreBLEU wants as many references for each candidate; a repeated one changes nothing.
    most = max(map(len, references))
    streams = [[group[index % len(group)] for group in references] for index in range(most)]
    result = metric.corpus_score(list(candidates), streams)
    ratios = zip(result.counts, result.totals, strict=True)
    precisions = {f"p{n}": count / (total or 1) for n, (count, total) in enumerate(ratios, 1)}
    return precisions | {"bp": result.bp, "bleu": result.score / 100}


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    return scored([givens["candidate"]], [givens["references"]], givens["max_n"])
