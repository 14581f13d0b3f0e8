"""Cells, parameter counts and shapes, worked by hand."""

import math
from dataclasses import astuple, replace
from fractions import Fraction as F

import pytest
from pytest import approx

from quizgen.solvers import gru, parameters, shapes
from quizgen.solvers.parameters import LayerCount, Stack, count_stack

X, H = [F(2)], [F(1, 2), F(-1)]
CELL = gru.Cell(
    reset_gate=gru.Block([[1], [-1]], [[2, 3], [4, 0]], [F(1, 2), -1]),
    update_gate=gru.Block([[-1], [2]], [[2, -1], [0, 3]], [2, -3]),
    candidate=gru.Block([[F(1, 4)], [-1]], [[4, 1], [2, -1]], [F(-1, 4), 1]),
    inner_bias=[F(1, 2), F(-1, 2)],
)
R, Z = (0.62245933, 0.26894142), (0.88079708, 0.11920292)  # σ(0.5), σ(-1); σ(2), σ(-2)


def flat(activations):
    return [number for each in activations for number in astuple(each)]


def test_the_gates():
    step = gru.gru_step(CELL, X, H)
    assert flat(step.r) == approx([2, -2, 0.5, 0.5, R[0], -2, 2, -1, -1, R[1]])
    assert flat(step.z) == approx([-2, 2, 2, 2, Z[0], 4, -3, -3, -2, Z[1]])
    assert step.ungated == (1.5, 1.5)
    assert step.gated_state == approx((R[0] / 2, -R[1]))


@pytest.mark.parametrize(
    ("reset", "terms"),
    [("after", (1.5 * R[0], 1.5 * R[1])), ("before", (2 * R[0] - R[1] + 0.5, sum(R) - 0.5))],
)
@pytest.mark.parametrize(("z_weighs", "kept"), [("old", Z), ("new", Z[::-1])])
def test_the_candidate_and_the_state_in_each_convention(reset, terms, z_weighs, kept):
    step = gru.gru_step(replace(CELL, reset=reset, z_weighs=z_weighs), X, H)
    first, second = terms[0] + 0.25, terms[1] - 1
    n = (math.tanh(first), math.tanh(second))
    assert flat(step.n) == approx(
        [0.5, terms[0], -0.25, first, n[0], -2, terms[1], 1, second, n[1]]
    )
    assert step.state == approx([kept[i] * H[i] + (1 - kept[i]) * n[i] for i in (0, 1)])


@pytest.mark.parametrize(
    "solve",
    [
        lambda: gru.dot([1, 2], [1]),
        lambda: gru.gru_step(replace(CELL, inner_bias=[0]), X, H),
        lambda: gru.gru_step(replace(CELL, update_gate=gru.Block([[1]], [[1, 1]], [0])), X, H),
        lambda: gru.copy_path([F(1, 2)], [1, 2], "old"),
    ],
)
def test_sizes_that_disagree_are_never_cut_to_fit(solve):
    with pytest.raises(ValueError, match="zip"):
        solve()


def test_sigmoid_never_overflows():
    assert [gru.sigmoid(x) for x in (-1000, 0, 1000)] == [0, 0.5, 1]


def test_the_copy_path():
    path = gru.copy_path([F(9, 10), F(1, 4)], [2, 1], "old")
    assert path.phases == ((F(9, 10), 2, F(9, 10), F(81, 100)), (F(1, 4), 1, F(1, 4), F(1, 4)))
    assert path.kept == F(81, 400)
    swapped = gru.copy_path([F(1, 4)], [2], "new")
    assert swapped.phases == ((F(1, 4), 2, F(3, 4), F(9, 16)),)
    assert swapped.state(F(2), F(-3)) == F(18 - 21, 16)


def test_the_gate_that_keeps_a_share():
    log = math.log
    assert gru.gate_needed(F(64, 125), 3, "old") == approx((log(0.8), 0.8, 0.8, 4, log(4)))
    assert gru.gate_needed(F(64, 125), 3, "new") == approx((log(0.8), 0.8, 0.2, 0.25, -log(4)))


DEEP = Stack(10, 20, blocks=4, layers=3, directions=2)


def test_parameters_of_a_stack():
    assert count_stack(Stack(10, 20, blocks=3)).total == 1920  # torch.nn.GRU(10, 20)
    count = count_stack(DEEP)
    assert count.first == LayerCount(10, 200, 400, 40, 640, 2560, 5120)
    assert count.upper == LayerCount(40, 800, 400, 40, 1240, 4960, 9920)
    assert (count.stack, count.total) == (DEEP, 5120 + 2 * 9920)


def test_parameters_counted_wrongly():
    assert count_stack(DEEP, upper_input=10).total == 3 * 5120
    assert count_stack(DEEP, state_weights=False).total == 8 * (240 + 2 * 840)


def test_the_model_around_a_stack():
    assert (parameters.count_embedding(100, 8), parameters.count_linear(20, 5)) == (800, 105)
    assert parameters.decoder_stack(DEEP, 7) == Stack(7, 40, blocks=4, layers=3)
    assert [parameters.handed_over(DEEP, cell) for cell in ("gru", "lstm")] == [120, 240]


def test_shapes():
    assert shapes.sequence_shape(2, 5, 8, batch_first=True) == (2, 5, 8)
    assert shapes.sequence_shape(2, 5, 8, batch_first=False) == (5, 2, 8)
    assert shapes.final_shape(DEEP, 5) == (6, 5, 20)
    assert shapes.upper_weight_shape(DEEP) == (80, 40)


@pytest.mark.parametrize(
    ("directions", "layer", "forward", "seen"),
    [
        (2, 1, True, [1, 2]),
        (2, 1, False, [2, 3, 4]),
        (2, 2, True, [1, 2, 3, 4]),
        (1, 2, True, [1, 2]),
    ],
)
def test_what_position_2_of_4_can_see(directions, layer, forward, seen):
    stack = replace(DEEP, directions=directions)
    assert list(shapes.positions_seen(stack, 4, 2, layer, forward)) == seen
