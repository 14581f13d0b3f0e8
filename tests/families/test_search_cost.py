import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizgen
from quizgen.compose import default_library
from quizgen.solvers.beam import beam_search
from tests.families import numeric_checks as checks
from tests.families.checks import keys, mistakes, rounded
from tests.families.numeric_checks import drawn, statuses

COURSE = {"vocabulary": 10_000, "steps": 10, "width": 3}


def test_the_figures_of_the_course():
    problem = quizgen.solve("search-cost", COURSE)
    typed = {"greedy": "10^5", "beam_step": "30,000", "beam": "280000", "exhaustive": "10^40"}
    checks.assert_all_correct(problem, typed)
    assert mistakes(problem, "beam")["full-first-step"] == "300000"
    assert statuses(problem, {"exhaustive": "1e41"}) == {"exhaustive": "wrong"}


def scores_of_a_real_search(vocabulary, steps, width, ending=None):
    """Every token is as likely as the next, but for one sure `<eos>` at step `ending`."""
    tokens, asked = [str(token) for token in range(vocabulary)], []

    def next_row(prefix):
        asked.append(prefix)
        row = dict.fromkeys(tokens, Fraction(1, 2 * vocabulary))
        is_first_of_step = sum(len(each) == len(prefix) for each in asked) == 1
        return (
            row | {"<eos>": Fraction(1, 2)}
            if len(prefix) + 1 == ending and is_first_of_step
            else row
        )

    beam_search(next_row, width, steps, eos="<eos>")
    return str(len(asked) * vocabulary)


@given(st.integers(3, 5), st.integers(3, 5), st.integers(2, 3), st.data())
def test_counts_are_those_of_a_real_search(vocabulary, steps, width, data):
    ending = data.draw(st.integers(2, steps - 1))
    givens = {"vocabulary": vocabulary, "steps": steps, "width": width, "endings": ending}
    found = keys(quizgen.solve("search-cost", givens))
    assert found["greedy"] == scores_of_a_real_search(vocabulary, steps, 1)
    assert found["beam"] == scores_of_a_real_search(vocabulary, steps, width)
    assert found["with_endings"] == scores_of_a_real_search(vocabulary, steps, width, ending)
    assert found["exhaustive"] == str(len(list(product(range(vocabulary), repeat=steps))))


@given(st.integers(2, 60) | st.integers(2, 10**6), st.integers(2, 200), st.data())
def test_any_givens_agree_with_the_tally(vocabulary, steps, data):
    width = data.draw(st.integers(1, min(vocabulary, 1000)))
    budget = st.integers(vocabulary * steps, vocabulary + (steps - 1) * vocabulary**2)
    endings = st.lists(st.integers(2, max(2, steps - 1)), max_size=min(8, width - 1, steps - 2))
    givens = {"vocabulary": vocabulary, "steps": steps, "width": width}
    extras = {"budget": data.draw(st.none() | budget), "endings": data.draw(endings)}
    checks.assert_oracle_agrees("search-cost", givens | extras)


def test_rounding_every_step_loses_nothing():
    for problem in drawn("search-cost", "standard"):
        typed = f"{problem.givens['vocabulary'] ** problem.givens['steps']:.2e}"
        assert statuses(problem, {"exhaustive": typed}) == {"exhaustive": "correct"}
    for problem in drawn("search-cost", "hard"):
        power = rounded(problem.givens["steps"] * rounded(math.log10(problem.givens["vocabulary"])))
        assert statuses(problem, {"exhaustive_log10": power}) == {"exhaustive_log10": "correct"}


def test_a_wrong_step_is_followed_through():
    problem = quizgen.solve("search-cost", COURSE | {"endings": 6})
    typed = {"beam_step": 60_000, "beam": 550_000, "with_endings": 510_000}
    assert list(statuses(problem, typed).values()) == ["wrong", "follow-through", "follow-through"]


@pytest.mark.parametrize(("budget", "widest"), [(279_999, "2"), (280_000, "3"), (100_000, "1")])
def test_a_budget_may_be_spent_in_full(budget, widest):
    assert keys(quizgen.solve("search-cost", COURSE | {"budget": budget}))["widest"] == widest


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"vocabulary": 2}, "cannot fill a beam of 3"),
        ({"budget": 99_999}, "from 100,000 to 900,010,000 scores"),
        ({"endings": [3, 4, 5]}, "fewer endings than width"),
        ({"endings": 10}, "after the first and before 10"),
    ],
)
def test_impossible_givens_are_refused(change, message):
    checks.assert_refused("search-cost", COURSE | change, message)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"width": 1}, "width 1 is greedy"),
        ({"vocabulary": 2}, "wider than the vocabulary"),
        ({"width": 2, "endings": 2}, "that many endings"),
    ],
)
def test_settings_with_no_fair_draw_name_the_cause(settings, why):
    with pytest.raises(quizgen.QuizgenError, match=why):
        default_library().draw("search-cost", seed=(1,), settings=settings)
