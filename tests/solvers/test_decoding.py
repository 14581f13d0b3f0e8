"""Softmax, attention, teacher forcing, search costs and blame, worked by hand."""

import math
from dataclasses import astuple
from fractions import Fraction as F

import pytest
from pytest import approx

from quizgen.solvers import attention, blame, forcing, search_cost
from quizgen.solvers.softmax import in_range, sampled, softmax, temperature_for_ratio


def test_softmax_with_its_working():
    found = softmax([F(4), F(2), F(0)], F(2))
    assert found.exponents == (2, 1, 0)
    assert (*found.exponentials, found.total) == approx((7.389056, 2.718282, 1, 11.107338))
    assert found.probabilities == approx((0.66524096, 0.24472847, 0.09003057))
    assert found.cumulative == approx((0.66524096, 0.90996943, 1))
    assert softmax([F(2), F(1), F(0)]) == found


def test_logits_in_range():
    assert [in_range(logits) for logits in ([-300, 300], [-301, 0], [0, 301])] == [1, 0, 0]
    assert [in_range([0, top], F(1, 2)) for top in (150, 151)] == [True, False]


def test_a_number_on_a_boundary_samples_the_next_token():
    tenths = softmax([0] * 10)
    assert [sampled(tenths, F(n, 10)) for n in range(10)] == list(range(10))
    assert [sampled(tenths, u) for u in (F(299, 1000), 1 - F(1, 10**15))] == [2, 9]


def test_the_temperature_for_a_ratio():
    likelier, other = softmax([3, 0], temperature_for_ratio(F(3), F(4))).probabilities
    assert likelier / other == approx(4)


def test_attention():
    found = attention.attend([math.log(3), 0], [[4, -8], [8, 4]])
    assert found.weights.probabilities == approx((0.75, 0.25))
    assert found.context == approx((5, -5))
    score = attention.network_score(F(1, 2), [2, -1], F(3), [F(3, 4), F(1)])
    assert astuple(score) == approx((0.5, 0.5, 1, 0.76159416, 2.28478247))


@pytest.mark.parametrize(
    "solve",
    [
        lambda: attention.dot([1, 2], [1]),
        lambda: attention.attend([0], [[1], [2]]),
        lambda: attention.attend([0, 0], [[1], [2, 3]]),
    ],
)
def test_sizes_that_disagree_are_never_cut_to_fit(solve):
    with pytest.raises(ValueError, match="zip"):
        solve()


TABLE = {
    "": {"a": F(3, 5), "b": F(2, 5)},
    "a": {"b": F(1, 4), "c": F(3, 4)},
    "ab": {"c": F(1, 2), "a": F(1, 2)},
    "ac": {"a": F(1)},
}


def decoded(target, forced):
    return forcing.decode(lambda fed: TABLE["".join(fed)], tuple(target), forced=forced)


def test_teacher_forcing_recovers_from_a_slip():
    run = decoded("abc", forced=True)
    assert [astuple(position) for position in run.positions] == [
        ((), "a", F(3, 5), False, "a", F(3, 5)),
        (("a",), "c", F(3, 4), False, "b", F(1, 4)),
        (("a", "b"), "c", F(1, 2), True, "c", F(1, 2)),
    ]
    assert (run.output, run.matches, run.first_slip, run.accuracy) == (tuple("acc"), 2, 2, F(2, 3))
    assert (run.total_loss, run.loss) == approx((-math.log(0.075), -math.log(0.075) / 3))


def test_free_running_does_not():
    run = decoded("abc", forced=False)
    assert (run.output, run.matches, run.first_slip) == (tuple("aca"), 1, 2)
    assert (run.positions[2].wanted_probability, run.loss) == (0, math.inf)
    assert decoded("aca", forced=False).first_slip is None


def test_search_costs():
    assert astuple(search_cost.costs(100, 5, 3)) == (500, 300, 1300, 10**10, approx(10))
    assert search_cost.widest_beam(100, 5, 1600) == search_cost.Widest(3.75, 3)
    assert search_cost.idle_steps(5, [2, 5]) == [3, 0]


def test_scores_for_blame():
    assert blame.log_probability([F(1, 2), F(1, 5)]) == approx(-2.302585)
    assert blame.scored(F(-6), 9, F(1, 2)) == blame.Scored(-6, 9, 3, -2)


@pytest.mark.parametrize(
    ("log_p", "tied", "search_at_fault"),
    [
        ("-0.2", False, True),
        ("-0.4", False, False),
        ("-0.3", True, False),
        ("-0.29999999997", False, True),
    ],
)
def test_the_search_is_at_fault_only_if_it_missed_a_better_score(log_p, tied, search_at_fault):
    human, search = blame.scored(F(log_p), 3, 1), blame.scored(F("-0.1"), 1, 1)
    assert blame.judge(human, search) == blame.Verdict(human, search, tied, search_at_fault)
