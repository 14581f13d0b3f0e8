import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from tests.families.checks import LEVELS, drawn, keys, mistakes, solved
from tests.families.recurrent_checks import assert_torch_agrees, torch_lines

COURSE = {"batch": 3, "length": 10, "input_size": 16, "hidden_size": 32, "bidirectional": True}
SIZE = st.integers(1, 9)


def test_the_courses_shapes():
    problem = solved("rnn-shapes", **COURSE, batch_first=True)
    assert keys(problem) == {"output": "(3, 10, 64)", "final": "(2, 3, 32)"}
    assert mistakes(problem, "output")["one-direction"] == "(3, 10, 32)"
    assert mistakes(problem, "final")["batch-first-state"] == "(3, 2, 32)"


def test_a_stacked_forward_state_sees_what_comes_later():
    found = keys(solved("rnn-shapes", **COURSE, layers=3, position=4))
    assert [found[f"{name}_reach"] for name in ("forward", "backward", "upper")] == ["4", "7", "10"]


@given(
    st.fixed_dictionaries(
        dict.fromkeys(["batch", "length", "input_size", "hidden_size"], SIZE)
        | dict.fromkeys(["bidirectional", "batch_first"], st.booleans())
        | {"cell": st.sampled_from(["gru", "rnn", "lstm"]), "layers": st.integers(1, 4)}
    ),
    st.integers(0, 9),
)
def test_shapes_and_reach_equal_torchs(givens, position):
    position = min(position, givens["length"]) or None
    assert_torch_agrees(solved("rnn-shapes", **givens, position=position))


@pytest.mark.parametrize("level", LEVELS)
def test_drawn_solutions_end_with_lines_that_print_the_keys(level):
    for problem in drawn("rnn-shapes", level, 3):
        assert_torch_agrees(problem)
        assert max(map(len, torch_lines(problem).splitlines())) <= 72


def test_no_two_drawn_axes_can_be_swapped_unnoticed():
    for problem in drawn("rnn-shapes", "hard", 100):
        for name in ("output", "final"):
            sizes = keys(problem)[name].strip("()").split(", ")
            assert sizes[0] != sizes[1] != sizes[2]


def test_a_position_past_the_end_is_refused():
    with pytest.raises(QuizgenError, match="from 1 to 10"):
        solved("rnn-shapes", **COURSE, position=11)
