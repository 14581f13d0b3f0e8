import json
import math
import re
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen import QuizgenError
from quizgen.compose import default_library
from quizgen.marking.marker import mark
from tests.families.checks import LEVELS, drawn, keys, rounded, solved, statuses
from tests.families.decoding_checks import (
    assert_oracle_agrees,
    assert_rows_tell_nothing,
    factors_of,
    rounded_log_sum,
    rounded_logs,
    rounded_product,
    sample,
    tables,
)

QUESTION = "teacher-forcing"


def slip(**changes):
    return solved(QUESTION, **sample("forcing-slip") | changes)


@cache
def draws(level):
    return drawn(QUESTION, level, 60)


@st.composite
def problems(draw):
    words, context = ["a", "b", "<eos>"], draw(st.sampled_from(["prefix", "last"]))
    longest = 8 if context == "last" else 3
    target = draw(st.lists(st.sampled_from(words), min_size=1, max_size=longest))
    table = draw(tables(words, context, len(target), least=1))
    return solved(QUESTION, table=table, target=" ".join(target), context=context)


def test_the_sample_slips_once_when_forced_and_twice_when_free():
    found = keys(slip())
    assert (found["forced_output"], found["forced_accuracy"]) == ("we go home home", "3/4")
    assert (found["free_output"], found["free_accuracy"]) == ("we go home we", "1/2")
    assert float(found["forced_loss"]) == pytest.approx(0.74893, abs=5e-6)


@given(problems())
def test_any_table_agrees_with_cross_entropy(problem):
    assert_oracle_agrees(problem)


@pytest.mark.parametrize("level", LEVELS)
def test_draws_agree_with_cross_entropy(level):
    for problem in draws(level)[:15]:
        assert_oracle_agrees(problem)


@pytest.mark.parametrize(
    ("part", "typed", "name"),
    [
        ("forced_output", "we go home we", "modes-swapped"),
        ("forced_output", "we go on home", "target-copied"),
        ("forced_output", "go home home we", "shifted"),
        ("free_output", "we go home home", "modes-swapped"),
        ("free_accuracy", "3/4", "modes-swapped"),
        ("target_probability", "0.5*0.8*0.6*0.5", "predicted-token"),
        ("target_probability", "0.5*0.8*0.25*0.1", "free-rows"),
        ("forced_loss", "-ln(0.05)", "loss-summed"),
        ("forced_loss", "-ln(0.12)/4", "predicted-token"),
        ("forced_loss", "0.325", "base-10"),
        ("forced_loss", "1.08", "base-2"),
        ("forced_loss", "-0.749", "sign-dropped"),
    ],
)
def test_misunderstandings_are_named(part, typed, name):
    result = mark(slip(), {part: typed})[part]
    assert (result.status, result.mistake) == ("wrong", name)


def test_accuracy_and_loss_follow_through():
    followed = ["wrong", "follow-through"]
    assert statuses(slip(), free_output="we on go we", free_accuracy="1/4") == followed
    assert statuses(slip(), target_probability="0.12", forced_loss="0.530") == followed
    # Neither a guess at the probability nor a loss between the two carries forward.
    assert statuses(slip(), target_probability="0.1", forced_loss="0.576") == ["wrong"] * 2
    assert statuses(slip(), target_probability="0.12", forced_loss="0.6") == ["wrong"] * 2


@pytest.mark.parametrize("level", LEVELS)
def test_rounding_every_step_loses_nothing(level):
    for problem in draws(level):
        factors = factors_of(problem.givens, problem.givens["target"].split())
        chances = rounded_product(factors), rounded(math.exp(rounded_log_sum(factors)))
        for chance, log in zip(chances, rounded_logs(factors), strict=True):
            sheet = {"target_probability": chance, "forced_loss": rounded(-log / len(factors))}
            for name in ("forced_accuracy", "free_accuracy"):
                sheet[name] = rounded(float(Fraction(keys(problem)[name])))
            assert statuses(problem, **sheet) == ["correct"] * 4


@pytest.mark.parametrize("level", LEVELS)
def test_free_running_does_worse_and_the_table_does_not_show_how(level):
    for problem in draws(level):
        found = keys(problem)
        assert 0 < Fraction(found["free_accuracy"]) < Fraction(found["forced_accuracy"]) < 1
        assert_rows_tell_nothing(problem.givens, len(problem.givens["target"].split()))


def test_the_plain_case_stays_on_the_target():
    problem = default_library().draw(QUESTION, seed=(1,), waive_idea=True)
    assert keys(problem)["free_output"] == problem.givens["target"]
    assert "the same output" in problem.closing


def test_a_tie_goes_to_the_token_listed_first_and_is_said():
    problem = solved(QUESTION, table={"": {"y": 0.5, "x": 0.5}}, target="x")
    assert keys(problem)["forced_output"] == "y"
    assert "listed first" in problem.parts[0].working


def test_the_figure_shows_what_each_mode_is_fed():
    runs = json.loads(re.search(r"```figure unrolled\n(.*)", slip().parts[1].working)[1])["runs"]
    assert [run["inputs"][1:] for run in runs] == [["we", "go", "on"], ["we", "go", "home"]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"target": "we go out"}, "the row 'go' gives the target's 'out' no probability"),
        ({"target": ""}, "the target has 0 tokens. Give 1 to 30"),
        ({"target": "we " * 31}, "the target has 31 tokens"),
        ({"context": "prefix"}, "the row 'we go' is needed, but is missing"),
    ],
)
def test_an_impossible_problem_is_refused(changes, message):
    with pytest.raises(QuizgenError, match=message):
        slip(**changes)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"length": 2}, "the idea matters"), ({"length": 6, "context": "prefix"}, "hand work")],
)
def test_hopeless_settings_name_the_rule(settings, message):
    with pytest.raises(QuizgenError, match=message):
        drawn(QUESTION, "standard", 1, **settings)
