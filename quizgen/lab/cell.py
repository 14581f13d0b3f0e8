"""The two experiments on an untrained GRU: the cell's equations, and its update gate."""

import torch
from torch import Tensor, nn

from quizgen.lab.trials import CellRow, Curve, GateRow, Measured, Tick

_SEQUENCES = 8


def gru_step(x: Tensor, h: Tensor, weights: dict[str, Tensor]) -> Tensor:
    """The course's equations. PyTorch stacks the blocks as reset, update, candidate."""
    x_r, x_z, x_n = (x @ weights["weight_ih_l0"].T + weights["bias_ih_l0"]).chunk(3, dim=-1)
    h_r, h_z, h_n = (h @ weights["weight_hh_l0"].T + weights["bias_hh_l0"]).chunk(3, dim=-1)
    r = torch.sigmoid(x_r + h_r)
    z = torch.sigmoid(x_z + h_z)
    n = torch.tanh(x_n + r * h_n)
    return (1 - z) * n + z * h


@torch.no_grad()
def measure_cell(row: CellRow, device: str, tick: Tick) -> Measured:
    """Run `gru_step` and `nn.GRU` on the same weights and inputs, each from its own states."""
    gru = nn.GRU(row.input_size, row.hidden).to(device)
    inputs = torch.randn(row.steps, _SEQUENCES, row.input_size).to(device)
    states = [_first_state(row.hidden).to(device)]
    theirs, _ = gru(inputs, states[0][None])
    weights = gru.state_dict()
    for x in inputs:
        states.append(gru_step(x, states[-1], weights))
        tick()
    gaps = _largest_by_step(torch.stack(states[1:]) - theirs)
    return Measured({"difference": max(gap for _, gap in gaps)}, {"difference": gaps})


@torch.no_grad()
def measure_gate(row: GateRow, device: str, tick: Tick) -> Measured:
    """Feed different inputs from one first state, with the update gate's bias set by hand."""
    gru = nn.GRU(row.input_size, row.hidden)
    update = slice(row.hidden, 2 * row.hidden)
    gru.get_parameter("bias_ih_l0")[update] = row.bias
    gru.get_parameter("bias_hh_l0")[update] = 0
    inputs = torch.randn(row.steps, _SEQUENCES, row.input_size).to(device)
    first = _first_state(row.hidden).to(device)
    states, _ = gru.to(device)(inputs, first[None])
    moved = _largest_by_step(states - first)
    spread = _largest_by_step(states.amax(1, keepdim=True) - states.amin(1, keepdim=True))
    for _ in range(row.steps):
        tick()
    return Measured(
        {"moved": moved[-1][1], "spread": spread[-1][1]}, {"moved": moved, "spread": spread}
    )


def _first_state(hidden: int) -> Tensor:
    """Not zero: a state that is kept must be told from one that is wiped."""
    return (2 * torch.rand(hidden) - 1).repeat(_SEQUENCES, 1)


def _largest_by_step(values: Tensor) -> Curve:
    return list(enumerate(values.abs().amax(dim=(1, 2)).tolist(), start=1))
