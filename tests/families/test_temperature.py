import math
from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizgen
from quizgen.compose import default_library
from tests.families import numeric_checks as checks
from tests.families.checks import LEVELS, keys, mistakes, rounded
from tests.families.numeric_checks import drawn, statuses

# By hand: at T = 2 the exponentials are 2.718, 1.649 and 1, which add up to 5.367.
EXAMPLE = {"logits": [2, 1, 0], "temperatures": [0.5, 2], "token": "b", "uniform": 0.85, "ratio": 4}


def test_an_example_by_hand():
    problem = quizgen.solve("temperature", EXAMPLE)
    typed = {"sum_1": 63.0, "probability_1": 0.117, "sum_2": 5.37, "probability_2": 0.307}
    checks.assert_all_correct(problem, typed | {"sampled": "c", "temperature": 1.44})
    assert float(mistakes(problem, "sum_2")["multiplied-by-t"]) == pytest.approx(62.987, abs=1e-3)
    assert mistakes(problem, "sampled") == {"greedy": "a", "no-temperature": "b"}


def test_a_low_temperature_sharpens_and_a_high_one_flattens():
    found = keys(quizgen.solve("temperature", {"logits": [0, 1], "temperatures": [0.5, 1, 2]}))
    sharp, plain, flat = (float(found[f"probability_{number}"]) for number in (1, 2, 3))
    assert sharp > plain > flat > 0.5


@given(
    logits=st.lists(st.integers(-300, 300).map(lambda n: n / 10), min_size=2, max_size=8),
    temperatures=st.lists(st.sampled_from([0.1, "1/3", 0.7, 1, 2, 100]), min_size=1, max_size=3),
    uniform=st.none() | st.integers(0, 99).map(lambda n: n / 100),
    ratio=st.none() | st.integers(2, 1000),
    token=st.sampled_from(["", "a", "b"]),
)
def test_any_givens_agree_with_torch(logits, temperatures, uniform, ratio, token):
    pytest.importorskip("torch")
    givens = {"logits": logits, "temperatures": temperatures, "uniform": uniform, "token": token}
    ratio = ratio if len(set(logits)) > 1 else None
    checks.assert_oracle_agrees("temperature", givens | {"ratio": ratio})


@pytest.mark.parametrize(("uniform", "token"), [(0, "a"), (0.3, "d"), (0.7, "h"), (0.999, "j")])
def test_a_total_that_only_equals_the_number_is_not_above_it(uniform, token):
    givens = {"logits": [1] * 10, "temperatures": 1, "uniform": uniform}
    assert keys(quizgen.solve("temperature", givens))["sampled"] == token


@pytest.mark.parametrize("level", LEVELS)
def test_rounding_every_step_loses_nothing(level):
    for problem in drawn("temperature", level):
        givens, typed = problem.givens, {}
        tokens = givens["tokens"].split()
        for number, temperature in enumerate(givens["temperatures"], start=1):
            powers = [rounded(math.exp(rounded(logit / temperature))) for logit in givens["logits"]]
            *_, total = accumulate(powers, lambda so_far, more: rounded(so_far + more))
            shares = [rounded(power / total) for power in powers]
            typed[f"sum_{number}"] = total
            typed[f"probability_{number}"] = shares[tokens.index(givens["token"])]
        running = zip(tokens, accumulate(shares), strict=True)
        typed["sampled"] = next(token for token, total in running if total > givens["uniform"])
        if givens["ratio"]:
            gap = max(givens["logits"]) - min(givens["logits"])
            typed["temperature"] = rounded(gap / rounded(math.log(givens["ratio"])))
        checks.assert_all_correct(problem, typed)


def test_a_slip_in_the_sum_is_followed_through():
    problem = quizgen.solve("temperature", EXAMPLE)
    slip = {"sum_2": 4.37, "probability_2": 0.377, "sampled": "b"}
    assert list(statuses(problem, slip).values()) == ["wrong", "follow-through", "follow-through"]
    between = statuses(problem, slip | {"probability_2": 0.34, "sampled": "b"})
    assert list(between.values()) == ["wrong"] * 3


def test_the_sample_follows_from_probabilities_that_were_scaled_wrongly():
    problem = quizgen.solve("temperature", EXAMPLE)
    multiplied = {"sum_2": 63.0, "probability_2": 0.117, "sampled": "a"}
    assert list(statuses(problem, multiplied).values()) == ["wrong", "wrong", "follow-through"]
    assert statuses(problem, multiplied | {"sampled": "b"})["sampled"] == "wrong"


def test_neither_the_row_nor_the_size_of_a_logit_gives_the_sample_away():
    rows, ranks = Counter(), Counter()
    for problem in drawn("temperature", "standard", 200):
        logits = problem.givens["logits"]
        row = problem.givens["tokens"].split().index(keys(problem)["sampled"])
        rows[row] += 1
        ranks[sorted(logits).index(logits[row])] += 1
    assert max(*rows.values(), *ranks.values()) / 200 < 0.25 + 0.1


def test_tokens_stay_text():
    givens = {"logits": [1, 2, 0], "temperatures": 2, "tokens": "<blink> | $x$", "uniform": 0.1}
    problem = quizgen.solve("temperature", givens)
    assert keys(problem)["sampled"] == "<blink>"
    assert "<blink>" not in quizgen.render(problem, "html", solution=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tokens": "a b"}, "Give as many tokens"),
        ({"tokens": "b b c"}, "all different"),
        ({"token": "z"}, "'z' has no logit"),
        ({"logits": [200, 1, 0]}, "past the limit of ±300"),
        ({"logits": [1, 1, 1]}, "equally likely at any temperature"),
        ({"temperatures": 0}, "from 0.01 to 100"),
        ({"uniform": 1}, "1 is out of range"),
    ],
)
def test_impossible_givens_are_refused(change, message):
    checks.assert_refused("temperature", EXAMPLE | change, message)


def test_equal_temperatures_admit_no_fair_draw():
    settings = {"temperature": 2, "other_temperature": 2}
    with pytest.raises(quizgen.QuizgenError, match="much the same probability"):
        default_library().draw("temperature", seed=(1,), settings=settings)
