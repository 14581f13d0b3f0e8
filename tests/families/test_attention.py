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

STATES = [[9, 7], [6, 2], [3, 5]]
EXAMPLE = {"states": STATES, "scores": [4, 2, 3]}
NETWORK = {
    "states": [[4, 5], [3, 1], [-3, -2]],
    "decoder_state": [2, -1],
    "network": {"w": [0.3, 0.5], "u": [0.3, 0.5], "v": 1.5},
}


def test_an_example_by_hand():
    problem = quizgen.solve("attention", EXAMPLE)
    weights = {"sum": 82.1, "weight_1": 0.665, "weight_2": 0.0900, "weight_3": 0.245}
    checks.assert_all_correct(problem, weights | {"context_1": 7.26, "context_2": 6.06})
    wrong = mistakes(problem, "context_1")
    assert [float(wrong[name]) for name in ("scores-as-weights", "plain-mean")] == [57, 6]
    assert mistakes(problem, "weight_1")["no-exponential"] == "4/9"


@st.composite
def any_givens(draw):
    def vector(size):
        return st.lists(st.integers(-40, 40).map(lambda n: n / 8), min_size=size, max_size=size)

    count, size, other = draw(st.integers(2, 5)), draw(st.integers(1, 3)), draw(st.integers(1, 3))
    network = st.fixed_dictionaries(
        {"w": vector(other), "u": vector(size), "v": st.integers(-9, 9)}
    )
    source = st.one_of(
        st.fixed_dictionaries({"scores": vector(count)}),
        st.fixed_dictionaries({"decoder_state": vector(size)}),
        st.fixed_dictionaries({"decoder_state": vector(other), "network": network}),
    )
    return draw(source) | {"states": draw(st.lists(vector(size), min_size=count, max_size=count))}


@given(any_givens())
def test_any_givens_agree_with_torch(givens):
    pytest.importorskip("torch")
    checks.assert_oracle_agrees("attention", givens)


def rounded_sum(terms):
    *_, total = accumulate(map(rounded, terms), lambda so_far, more: rounded(so_far + more))
    return total


def dot(left, right):
    return rounded_sum(one * other for one, other in zip(left, right, strict=True))


def rounded_answers(givens, divide_last):
    states, scores, typed = givens["states"], givens["scores"], {}
    if network := givens["network"]:
        typed["decoder_term"] = term = dot(network["w"], givens["decoder_state"])
        inside = [rounded(term + dot(network["u"], state)) for state in states]
        scores = [rounded(network["v"] * rounded(math.tanh(each))) for each in inside]
    elif not scores:
        scores = [dot(givens["decoder_state"], state) for state in states]
    powers = [rounded(math.exp(score)) for score in scores]
    typed["sum"] = total = rounded_sum(powers)
    weights = [rounded(power / total) for power in powers]
    context = [
        rounded(dot(powers, column) / total) if divide_last else dot(weights, column)
        for column in zip(*states, strict=True)
    ]
    found = {"score": [] if givens["scores"] else scores, "weight": weights, "context": context}
    for name, values in found.items():
        typed |= {f"{name}_{number}": value for number, value in enumerate(values, start=1)}
    return typed


@pytest.mark.parametrize("divide_last", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_rounding_every_step_loses_nothing(level, divide_last):
    for problem in drawn("attention", level, 40):
        checks.assert_all_correct(problem, rounded_answers(problem.givens, divide_last))


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_weight_may_be_found_as_what_the_others_leave(level):
    for problem in drawn("attention", level, 40):
        sheet = rounded_answers(problem.givens, divide_last=False)
        *others, last = (name for name in sheet if name.startswith("weight"))
        sheet[last] = rounded(1 - sum(float(sheet[name]) for name in others))
        assert statuses(problem, sheet)[last] == "correct"


def test_an_exam_can_ask_for_dot_product_scores():
    for seed in range(10):
        problem = default_library().draw("attention", seed=(seed,), settings={"scoring": "dot"})
        assert "score_4" in keys(problem)
        checks.assert_all_correct(problem, rounded_answers(problem.givens, divide_last=False))


def test_a_slip_is_followed_through_the_whole_chain():
    problem = quizgen.solve("attention", NETWORK)
    slipped = NETWORK | {"decoder_state": [2, 1], "scores": None}
    found = statuses(problem, rounded_answers(slipped, divide_last=False))
    assert found.pop("decoder_term") == "wrong"
    assert set(found.values()) <= {"follow-through", "correct"}
    assert {found[name] for name in ("score_3", "sum", "weight_3")} == {"follow-through"}


def test_a_context_between_the_own_value_and_the_key_is_wrong():
    problem = quizgen.solve("attention", EXAMPLE)
    own = {"weight_1": "4/9", "weight_2": "2/9", "weight_3": "3/9"}
    assert statuses(problem, own | {"context_1": 6.33})["context_1"] == "follow-through"
    assert statuses(problem, own | {"context_1": 6.8})["context_1"] == "wrong"


def test_any_position_may_get_the_most_weight():
    found = [keys(problem) for problem in drawn("attention", "easy", 150)]
    tops = Counter(max((1, 2, 3), key=lambda t: float(key[f"weight_{t}"])) for key in found)
    assert max(tops.values()) / len(found) < 1 / 3 + 0.1


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        (EXAMPLE | {"states": [[1], [1, 2], [3]]}, "differ in size"),
        ({"states": STATES}, "either scores or decoder_state"),
        (EXAMPLE | {"decoder_state": [1, 1]}, "either scores or decoder_state"),
        (EXAMPLE | {"scores": [1, 2]}, "one score for each"),
        (NETWORK | {"decoder_state": [1]}, "Give w size 1, and u 2"),
        ({"states": STATES, "decoder_state": [1]}, "equal sizes"),
        ({"states": STATES, "decoder_state": [100, 100]}, "past the limit of ±300"),
    ],
)
def test_impossible_givens_are_refused(givens, message):
    checks.assert_refused("attention", givens, message)
