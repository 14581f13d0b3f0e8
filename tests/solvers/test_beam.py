"""Beam search against hand arithmetic and brute force."""

import math
import random
from fractions import Fraction as F
from itertools import product

import pytest
from pytest import approx

from quizgen.solvers.beam import START, advance, beam_search, compare
from quizgen.solvers.beam_mistakes import misreadings, wrong_beams
from quizgen.solvers.normalisation import finished, rank

TRAP = {
    "": {"a": "0.5", "b": "0.4", "c": "0.1"},
    "a": {"x": "0.3", "y": "0.3", "z": "0.4"},
    "b": {"x": "0.9", "y": "0.1", "z": "0"},
}
ENDING = {"": {"a": "0.6", ".": "0.4"}, "a": {"b": "0.6", ".": "0.4"}, "ab": {".": "1"}}


def rows(table, number=F):
    return lambda tokens: {t: number(p) for t, p in table.get("".join(tokens), {}).items()}


def words(hypotheses):
    return ["".join(each.tokens) for each in hypotheses]


def test_a_wider_beam_finds_what_greedy_misses():
    assert beam_search(rows(TRAP), 1, 2).best.tokens == ("a", "z")
    search = beam_search(rows(TRAP), 2, 2)
    assert [words(step.kept) for step in search.steps] == [["a", "b"], ["bx", "az"]]
    assert words(search.steps[1].candidates) == ["bx", "az", "ax", "ay", "by"]
    log = approx(math.log(0.36))
    assert search.best == (("b", "x"), (F(2, 5), F(9, 10)), (1, 0), F(9, 25), log, log, False)
    assert search.tied_for_best is False


def test_ties_are_reported_and_go_to_the_token_listed_first():
    cuts = [beam_search(rows(TRAP), width, 1).steps[0].tied_at_cut for width in (1, 2, 3)]
    assert cuts == [False] * 3
    beam = advance(START, rows(TRAP), 2).kept
    assert [advance(beam, rows(TRAP), k).tied_at_cut for k in (2, 3, 4)] == [False, True, False]
    # 0.4 × 0.3 = 0.6 × 0.2, and b is listed first although a leads after one step.
    table = {"": {"b": "0.4", "a": "0.6"}, "a": {"x": "0.2"}, "b": {"y": "0.1", "x": "0.3"}}
    search = beam_search(rows(table), 2, 2)
    assert (words(search.steps[1].kept), search.tied_for_best) == (["bx", "ax"], True)


def test_finished_hypotheses_stay_and_the_search_stops_when_all_are():
    search = beam_search(rows(ENDING), 2, 9, ".")
    assert [words(s.kept) for s in search.steps] == [["a", "."], [".", "ab"], [".", "ab."]]
    assert words(advance(search.steps[0].kept, rows(ENDING), 2, ".").kept) == [".", "ab"]
    normalised = beam_search(rows(ENDING), 2, 9, ".", alpha=1)
    assert [words(s.kept) for s in normalised.steps] == [["a", "."], ["ab", "a."], ["ab.", "a."]]
    assert normalised.best.score == approx(math.log(0.36) / 3)
    assert normalised.best.finished is True


def test_a_tie_between_lengths_is_exact():
    table = {"": {"a": "0.2", ".": "0.1"}, "a": {"b": "0.05"}}  # ln 0.1 = ln 0.01 / 2
    search = beam_search(rows(table), 2, 2, ".", alpha=1)
    assert (words(search.steps[1].kept), search.tied_for_best) == (["ab", "."], True)
    assert advance(search.steps[0].kept, rows(table), 1, ".", 1).tied_at_cut is True


def test_a_gap_too_small_for_floats_still_decides():
    table = {"": {"a": F(1, 3), "b": F(1, 3) + F(1, 10**30)}}
    search = beam_search(rows(table), 1, 1)
    assert (search.best.tokens, search.tied_for_best) == (("b",), False)


@pytest.mark.parametrize("number", [F, float])
def test_a_beam_that_drops_nothing_is_exhaustive_search(number):
    dice = random.Random(0)
    prefixes = ["".join(p) for n in range(3) for p in product("ab", repeat=n)]
    table = {prefix: {t: F(dice.randint(1, 97), 200) for t in "ab"} for prefix in prefixes}
    every = ["".join(p) for p in product("ab", repeat=3)]
    every.sort(key=lambda s: -math.prod(table[s[:i]][s[i]] for i in range(3)))
    assert words(beam_search(rows(table, number), 8, 3).steps[-1].kept) == every


@pytest.mark.parametrize(("width", "steps"), [(0, 1), (1, 0)])
def test_a_search_of_nothing_is_refused(width, steps):
    with pytest.raises(ValueError, match=r"^beam search needs a width .* at least 1$"):
        beam_search(rows(TRAP), width, steps)


def test_a_row_of_zeros_is_refused():
    with pytest.raises(ValueError, match=r"^no token has a probability above 0$"):
        beam_search(rows({"": {"a": 0}}), 1, 1)


def of(length, probability):
    return finished(("w",) * length, [F(probability)])


def test_a_finished_hypothesis():
    log = approx(math.log(0.1))
    factors = (F(1, 2), F(1, 5))
    assert finished(("a", "."), factors) == (("a", "."), factors, (), F(1, 10), log, log, True)


def test_normalising_turns_the_ranking_towards_the_long():
    given = [of(2, "0.2"), of(4, "0.1"), of(1, "0.3")]
    assert rank(given, F(0)).order == (2, 0, 1)
    ranking = rank(given, F(1))
    assert (ranking.alpha, ranking.order, ranking.has_tie) == (1, (1, 0, 2), False)
    assert [each.score for each in ranking.scored] == approx([-0.804719, -0.575646, -1.203973])


@pytest.mark.parametrize(
    ("alpha", "short", "long"),
    [
        (F(1), (2, F(3, 10) ** 2), (3, F(3, 10) ** 3)),
        (F(2), (1, F(7, 10)), (2, F(7, 10) ** 4)),
        (F(1, 2), (4, F(7, 10) ** 2), (9, F(7, 10) ** 3)),
        (F(3, 2), (1, F(9, 10)), (4, F(9, 10) ** 8)),
    ],
)
def test_equal_scores_tie_and_the_least_difference_does_not(alpha, short, long):
    for pair in ([of(*short), of(*long)], [of(*long), of(*short)]):
        ranking = rank(pair, alpha)
        assert (ranking.order, ranking.has_tie) == ((0, 1), True)
    nudged = rank([of(*short), of(long[0], long[1] + F(1, 10**30))], alpha)
    assert (nudged.order, nudged.has_tie) == ((1, 0), False)


def test_floats_decide_where_nothing_exact_can():
    close = rank([of(1, "0.5"), of(2, 0.5 ** math.sqrt(2) + 1e-12)], F(1, 2))
    assert (close.order, close.has_tie) == ((1, 0), False)
    half = of(1, "0.5")
    assert (compare(half, of(1, "0.4")), compare(of(1, "0.4"), half)) == (1, -1)
    assert compare(half, of(2, "0.5")) == 0


def test_misreadings_apply_only_under_their_conventions():
    always = ["best-child", "last-step-only", "probabilities-added"]
    assert list(misreadings(None, 1)) == always
    assert list(misreadings(".", 0)) == [always[0], "finished-dropped", *always[1:]]
    found = misreadings(".", 2)
    scores = {name: each.score(("a", "b", "."), (0.5, 0.4, 0.1)) for name, each in found.items()}
    log = math.log(0.02)
    assert scores == approx(
        {
            "no-normalisation": 0.02,
            "eos-not-counted": log / 4,
            "best-child": log / 9,
            "finished-dropped": log / 9,
            "last-step-only": 0.1,
            "probabilities-added": 1.0,
        }
    )
    assert found["eos-not-counted"].score((".",), (0.02,)) == approx(log)


CROWDED = {
    "": {"b": 0.2, "a": 0.8, "c": 0},
    "a": {"x": 0.45, "y": 0.55},
    "b": {"x": 0.4, "y": 0.6},
}


@pytest.mark.parametrize(
    ("name", "table", "steps", "beams"),
    [
        ("best-child", CROWDED, 2, ["a b", "ay by"]),
        ("last-step-only", CROWDED, 2, ["a b", "by ay"]),
        ("probabilities-added", CROWDED, 5, ["a b", "ay ax"]),  # the table ends there
        ("best-child", ENDING, 3, ["a .", ". ab", ". ab."]),
        ("finished-dropped", ENDING, 4, ["a .", "ab a.", "ab.", "ab."]),
    ],
)
def test_wrong_beams(name, table, steps, beams):
    found = wrong_beams(rows(table, float), 2, steps, ".", misreadings(".", 0)[name])
    assert [" ".join(map("".join, beam)) for beam in found] == beams
