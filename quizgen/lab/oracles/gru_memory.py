"""A real cell with its gate held by a bias, run step by step and differentiated."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from quizgen.lab.oracles.tensors import tensor

ROUTE = "torch.nn.GRUCell, autograd and bisection"

_HALVINGS = 60


def _tensor(value: Any) -> Tensor:
    return tensor([value])


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    sign = 1 if givens["z_weighs"] == "old" else -1  # σ(-a) = 1 - σ(a)
    cell = nn.GRUCell(1, 1).double().requires_grad_(False)
    for weights in cell.parameters():
        weights.zero_()
    state = first = _tensor(givens["state"] or 0).requires_grad_()
    nothing, candidate = _tensor(0), _tensor(givens["candidate"]).atanh()
    for z, steps in zip(givens["z"], givens["steps"], strict=True):
        cell.bias_ih.data = torch.cat([nothing, sign * _tensor(z).logit(), candidate])
        for _ in range(steps):
            state = cell(nothing, state)

    def passed_back(gradient: Any) -> float:
        return torch.autograd.grad(state, first, _tensor(gradient), retain_graph=True)[0].item()

    found = {"kept": passed_back(1)}
    if givens["state"] is not None:
        found["state"] = state.item()
    if givens["gradient"] is not None:
        found["gradient"] = passed_back(givens["gradient"])
    if givens["share"]:
        horizon = givens["horizon"] or sum(givens["steps"])
        bias = sign * _bias_that_keeps(_tensor(givens["share"]), horizon)
        found["needed_z"] = bias.sigmoid().item()
        if givens["bias"]:
            found["needed_bias"] = bias.item()
    return found


def _bias_that_keeps(share: Tensor, steps: int) -> Tensor:
    low, high = _tensor(-40), _tensor(40)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if middle.sigmoid().pow(steps) < share else (low, middle)
    return low
