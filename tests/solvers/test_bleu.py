"""BLEU against Papineni et al. (2002), hand arithmetic and sacreBLEU."""

import math
import random
from fractions import Fraction as F

import pytest
from pytest import approx

from quizgen.solvers import bleu

REFERENCES = [
    ["the", "cat", "is", "on", "the", "mat"],
    ["there", "is", "a", "cat", "on", "the", "mat"],
]


def test_the_published_example_of_clipping():
    precision = bleu.clipped_precision(["the"] * 7, REFERENCES, 1)
    assert precision == bleu.Precision(1, 2, 7, ((("the",), 7, (2, 1), 2),))
    assert precision.value == F(2, 7)


def test_bigrams_and_their_fates():
    candidate = ["the", "cat", "the", "cat", "on", "the", "mat"]
    precision = bleu.clipped_precision(candidate, REFERENCES, 2)
    assert [(" ".join(row.ngram), *row[1:]) for row in precision.rows] == [
        ("the cat", 2, (1, 0), 1),
        ("cat the", 1, (0, 0), 0),
        ("cat on", 1, (0, 1), 1),
        ("on the", 1, (1, 1), 1),
        ("the mat", 1, (1, 1), 1),
    ]
    assert bleu.ngram_fates(candidate, precision) == [
        *("matched", "missed", "clipped"),
        *["matched"] * 3,
    ]
    unigrams = bleu.clipped_precision(["the"] * 3, REFERENCES, 1)
    assert bleu.ngram_fates(["the"] * 3, unigrams) == ["matched", "matched", "clipped"]


def test_lengths():
    assert [bleu.closest_length(c, [9, 7, 3]) for c in (4, 5, 6, 8, 9)] == [3, 3, 7, 7, 9]
    assert [bleu.brevity_penalty(c, 7) for c in (0, 5, 7, 8)] == approx([0, 0.67032005, 1, 1])
    assert isinstance(bleu.brevity_penalty(7, 7), F)


def test_a_sentence_with_its_working():
    found = bleu.sentence_bleu("abcxe", ["abcdefg", "z"], 2)
    assert [(p.n, p.matched, p.total) for p in found.precisions] == [(1, 4, 5), (2, 2, 4)]
    assert (found.candidate_length, found.reference_length, found.sentences) == (5, 7, ())
    working = (found.brevity_penalty, found.geometric_mean, found.score)
    assert working == approx((math.exp(-0.4), 0.4**0.5, math.exp(-0.4) * 0.4**0.5))


def test_a_candidate_too_short_for_an_order_scores_0():
    found = bleu.sentence_bleu("abc", ["abc"])
    assert ([p.value for p in found.precisions], found.score) == ([1, 1, 1, 0], 0)


def test_a_corpus_pools_counts_and_keeps_its_sentences():
    found = bleu.corpus_bleu(["ab", "cdx"], [["ab"], ["cdef"]], 2)
    assert found.precisions == (bleu.Precision(1, 4, 5), bleu.Precision(2, 2, 3))
    assert (found.candidate_length, found.reference_length) == (5, 6)
    assert [s.score for s in found.sentences] == approx([1, math.exp(-1 / 3) / 3**0.5])


def test_corpora_score_as_in_sacrebleu():
    metric = pytest.importorskip("sacrebleu").BLEU(tokenize="none", smooth_method="none")
    dice = random.Random(0)
    for _ in range(10):
        own, *theirs = [
            [dice.choices("ab", k=dice.randint(4, 12)) for _ in range(3)] for _ in range(3)
        ]
        wanted = metric.corpus_score(
            [" ".join(s) for s in own], [[" ".join(s) for s in stream] for stream in theirs]
        )
        found = bleu.corpus_bleu(own, list(zip(*theirs, strict=True)))
        assert 100 * found.score == approx(wanted.score)


def test_every_candidate_needs_references():
    with pytest.raises(ValueError, match="shorter"):
        bleu.corpus_bleu(["ab", "cd"], [["ab"]])


def test_a_corpus_of_one_sentence_scores_as_that_sentence():
    assert bleu.corpus_bleu(["abx"], [["ab"]], 1).score == approx(2 / 3)
