"""Shapes from a real forward pass, and reach from the gradient."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import nn

from quizgen.lab.oracles.gru_params import CELLS

ROUTE = "a forward pass of torch.nn.RNN, GRU or LSTM, and autograd"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    module = CELLS[givens["cell"]](
        givens["input_size"],
        givens["hidden_size"],
        givens["layers"],
        bidirectional=givens["bidirectional"],
        batch_first=givens["batch_first"],
    )
    batch = torch.zeros(givens["batch"], givens["length"], givens["input_size"])
    with torch.no_grad():
        output, final = module(batch if module.batch_first else batch.transpose(0, 1))
    hidden = final[0] if isinstance(final, tuple) else final
    found: dict[str, Any] = {"output": tuple(output.shape), "final": tuple(hidden.shape)}
    if module.num_layers > 1:
        found["upper_weights"] = tuple(module.weight_ih_l1.shape)
    if givens["position"]:
        found["forward_reach"] = _reach(givens, layers=1, direction=0)
        if module.bidirectional:
            found["backward_reach"] = _reach(givens, layers=1, direction=1)
        if module.bidirectional and module.num_layers > 1:
            found["upper_reach"] = _reach(givens, layers=2, direction=0)
    return found


def _reach(givens: Mapping[str, Any], layers: int, direction: int) -> int:
    both = givens["bidirectional"]
    probe = CELLS[givens["cell"]](1, 1, layers, bias=False, bidirectional=both).double()
    for weights in probe.parameters():
        nn.init.ones_(weights)  # so that no gradient vanishes or cancels
    inputs = torch.zeros(givens["length"], 1, dtype=torch.float64, requires_grad=True)
    (gradient,) = torch.autograd.grad(probe(inputs)[0][givens["position"] - 1, direction], inputs)
    return int(gradient.count_nonzero())
