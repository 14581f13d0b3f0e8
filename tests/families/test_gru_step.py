import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from tests.families.checks import LEVELS, drawn, keys, mistakes, rounded, solved, statuses
from tests.families.recurrent_checks import assert_torch_agrees, torch_lines

# r = σ(0) = 0.5, z = σ(1) = 0.731, n = tanh(1 + 0.5 × 0.5) = 0.848
UNIT = {"x": 1, "h": 0.5, "w_r": 1, "u_r": -2, "w_z": 0.5, "u_z": 1, "w_n": 1, "u_n": 1}
CONVENTIONS = list(product(["old", "new"], ["after", "before"]))
NUMBER = st.integers(-200, 200).map(lambda n: n / 100) | st.sampled_from([0, 1, "1/3"])


@st.composite
def cells(draw):
    inputs, units = draw(st.integers(1, 3)), draw(st.integers(1, 3))

    def vector(size):
        return draw(st.lists(NUMBER, min_size=size, max_size=size))

    givens = {"x": vector(inputs), "h": vector(units)}
    for block in "rzn":
        givens[f"w_{block}"] = [vector(inputs) for _ in range(units)]
        givens[f"u_{block}"] = [vector(units) for _ in range(units)]
    givens |= {f"b_{name}": vector(units) for name in ("r", "z", "n", "hn") if draw(st.booleans())}
    givens["z_weighs"], givens["reset"] = draw(st.sampled_from(CONVENTIONS))
    return givens


def by_a_student_who_rounds(givens):
    def total(terms):
        result = 0
        for term in terms:
            result = rounded(result + rounded(term))
        return result

    def row(name, unit, values):
        return total(w * value for w, value in zip(givens[name][unit], values, strict=True))

    def argument(block, unit, from_state):
        bias = (givens[f"b_{block}"] or [0, 0])[unit]
        return total([row(f"w_{block}", unit, givens["x"]), from_state, bias])

    def gate(block, unit):
        power = rounded(math.exp(-argument(block, unit, row(f"u_{block}", unit, h))))
        return rounded(1 / rounded(1 + power))

    h = givens["h"]
    r, answers = [gate("r", unit) for unit in range(len(h))], {}
    for unit, old in enumerate(h):
        if givens["reset"] == "after":
            gated = r[unit] * row("u_n", unit, h)
        else:
            gated = row("u_n", unit, [rounded(a * b) for a, b in zip(r, h, strict=True)])
        z, n = gate("z", unit), rounded(math.tanh(argument("n", unit, gated)))
        first, second = (n, old) if givens["z_weighs"] == "old" else (old, n)
        found = {"r": r[unit], "z": z, "n": n, "h": total([rounded(1 - z) * first, z * second])}
        answers |= {name + str(unit + 1) * (len(h) > 1): value for name, value in found.items()}
    return answers


@pytest.mark.parametrize(
    ("z_weighs", "state", "swapped"), [("old", 0.594, 0.755), ("new", 0.755, 0.594)]
)
def test_one_unit_by_hand(z_weighs, state, swapped):
    problem = solved("gru-step", **UNIT, z_weighs=z_weighs)
    assert [rounded(float(key)) for key in keys(problem).values()] == [0.5, 0.731, 0.848, state]
    assert rounded(float(mistakes(problem, "h")["z-swapped"])) == swapped


@given(cells())
def test_steps_equal_torchs(givens):
    assert_torch_agrees(solved("gru-step", **givens))


@pytest.mark.parametrize("level", LEVELS)
def test_drawn_solutions_end_with_lines_that_print_the_keys(level):
    for problem in drawn("gru-step", level, 6):
        assert_torch_agrees(problem)
        assert max(map(len, torch_lines(problem).splitlines())) <= 72


@pytest.mark.parametrize("level", LEVELS)
def test_rounding_every_step_loses_nothing(level):
    for problem in drawn("gru-step", level, 50):
        assert set(statuses(problem, **by_a_student_who_rounds(problem.givens))) == {"correct"}


@pytest.mark.parametrize(("z_weighs", "reset"), CONVENTIONS)
def test_the_conventions_are_settings_and_are_printed(z_weighs, reset):
    (problem,) = drawn("gru-step", "standard", 1, z_weighs=z_weighs, reset=reset)
    assert f"weighs the **{'old state' if z_weighs == 'old' else 'candidate'}**" in problem.text
    assert f"applied **{reset}**" in problem.text
    assert (r"U_n (r \odot h)" in problem.text) == (reset == "before")
    assert (r"(1 - z) \odot n" in problem.text) == (z_weighs == "old")


def test_a_wrong_gate_costs_one_part():
    # tanh(1 + 0.6 × 0.5) = 0.862, and 0.269 × 0.862 + 0.731 × 0.5 = 0.597
    found = statuses(solved("gru-step", **UNIT), r=0.6, z=0.731, n=0.862, h=0.597)
    assert found == ["wrong", "correct", "follow-through", "follow-through"]


def test_a_gate_claimed_shut_buys_no_state():
    assert statuses(solved("gru-step", **UNIT), z=0.0001, n=0.3, h=0.3) == ["wrong"] * 3


def test_an_update_bias_of_30_holds_the_state():
    assert float(keys(solved("gru-step", **UNIT, b_z=30))["h"]) == pytest.approx(0.5, abs=1e-9)


def test_matrices_may_be_typed_on_one_line():
    def cell(x, h, w, u):
        weights = {f"w_{block}": w for block in "rzn"} | {f"u_{block}": u for block in "rzn"}
        return solved("gru-step", x=x, h=h, **weights).givens

    listed = cell([2], [0.5, -1], [[1], [0.5]], [[1, 0], [-1, 0.5]])
    assert cell("2", "0.5, -1", "1; 0.5", "1 0; -1 0,5") == listed


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"x": [1, 2]}, "w_r is not 1 × 2"),
        ({"b_z": [1, 2]}, "b_z and h differ in size"),
        ({"h": [0] * 7}, "6"),
        ({"u_n": 1001}, "1001 is past the limits"),
        ({"b_z": -900}, "gate z is -899, past the limit"),
    ],
)
def test_impossible_cells_are_refused(bad, message):
    with pytest.raises(QuizgenError, match=message):
        solved("gru-step", **UNIT | bad)
