"""BLEU without smoothing, for one sentence or a corpus."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

Tokens = tuple[str, ...]
Fate = Literal["matched", "clipped", "missed"]


class NgramRow(NamedTuple):
    ngram: Tokens
    found: int  # in the candidate
    in_references: tuple[int, ...]
    clipped: int


@dataclass(frozen=True)
class Precision:
    n: int
    matched: int
    total: int
    rows: tuple[NgramRow, ...] = ()  # a corpus has none of its own

    @property
    def value(self) -> Fraction:
        """0 when the candidate is too short to have any n-gram."""
        return Fraction(self.matched, self.total or 1)


@dataclass(frozen=True)
class Bleu:
    precisions: tuple[Precision, ...]
    candidate_length: int
    reference_length: int
    brevity_penalty: Fraction | float
    geometric_mean: float
    score: float
    sentences: tuple["Bleu", ...] = ()


def ngrams(tokens: Sequence[str], n: int) -> list[Tokens]:
    return list(zip(*[tokens[start:] for start in range(n)], strict=False))


def clipped_precision(
    candidate: Sequence[str], references: Sequence[Sequence[str]], n: int
) -> Precision:
    """An n-gram counts at most as often as any one reference has it."""
    own = ngrams(candidate, n)
    distinct = list(dict.fromkeys(own))
    # For sentences, counting in a list is quicker than building a Counter.
    found = list(map(own.count, distinct))
    columns = [map(ngrams(reference, n).count, distinct) for reference in references]
    in_references = list(zip(*columns, strict=True))
    clipped = list(map(min, found, map(max, in_references)))
    rows = tuple(map(NgramRow, distinct, found, in_references, clipped))
    return Precision(n, sum(clipped), len(own), rows)


def ngram_fates(candidate: Sequence[str], precision: Precision) -> list[Fate]:
    """From left to right: the first occurrences take the matches, and later ones are clipped."""
    left = {row.ngram: row.clipped for row in precision.rows if row.clipped}
    fates: list[Fate] = []
    for ngram in ngrams(candidate, precision.n):
        if ngram in left:
            left[ngram] -= 1
            fates.append("matched" if left[ngram] >= 0 else "clipped")
        else:
            fates.append("missed")
    return fates


def closest_length(candidate_length: int, reference_lengths: Sequence[int]) -> int:
    """On a tie, the shorter."""
    return min(reference_lengths, key=lambda length: (abs(length - candidate_length), length))


def brevity_penalty(candidate_length: int, reference_length: int) -> Fraction | float:
    if candidate_length >= reference_length:
        return Fraction(1)
    return math.exp(1 - reference_length / candidate_length) if candidate_length else Fraction(0)


def geometric_mean(values: Sequence[Fraction | float]) -> float:
    return math.pow(math.prod(map(float, values)), 1 / len(values))


def sentence_bleu(
    candidate: Sequence[str], references: Sequence[Sequence[str]], max_n: int = 4
) -> Bleu:
    precisions = tuple(clipped_precision(candidate, references, n) for n in range(1, max_n + 1))
    closest = closest_length(len(candidate), [len(reference) for reference in references])
    return _scored(precisions, len(candidate), closest)


def corpus_bleu(
    candidates: Sequence[Sequence[str]],
    references: Sequence[Sequence[Sequence[str]]],
    max_n: int = 4,
) -> Bleu:
    """Counts and lengths are summed first. `references` has a list for each candidate."""
    sentences = tuple(
        sentence_bleu(candidate, its_references, max_n)
        for candidate, its_references in zip(candidates, references, strict=True)
    )
    pooled = tuple(
        Precision(order[0].n, sum(p.matched for p in order), sum(p.total for p in order))
        for order in zip(*(sentence.precisions for sentence in sentences), strict=True)
    )
    return _scored(
        pooled,
        sum(sentence.candidate_length for sentence in sentences),
        sum(sentence.reference_length for sentence in sentences),
        sentences,
    )


def _scored(
    precisions: tuple[Precision, ...],
    candidate_length: int,
    reference_length: int,
    sentences: tuple[Bleu, ...] = (),
) -> Bleu:
    penalty = brevity_penalty(candidate_length, reference_length)
    mean = geometric_mean([p.matched / (p.total or 1) for p in precisions])
    score = float(penalty) * mean
    return Bleu(precisions, candidate_length, reference_length, penalty, mean, score, sentences)
