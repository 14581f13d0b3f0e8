"""The candidate and the new state from PyTorch's own cell, rewired for the other conventions."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from quizgen.lab.oracles.tensors import tensor

ROUTE = "torch.nn.GRUCell"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    def read(name: str) -> Tensor:
        return tensor(givens[name] or [0] * len(givens["h"]))

    x, h = read("x"), read("h")
    w, u, b = ({block: read(f"{kind}_{block}") for block in "rzn"} for kind in "wub")
    r, z = (torch.sigmoid(nn.functional.linear(x, w[g], b[g]) + u[g] @ h) for g in "rz")
    inner = read("b_hn")
    if givens["z_weighs"] == "new":  # σ(-a) = 1 - σ(a)
        w["z"], u["z"], b["z"] = -w["z"], -u["z"], -b["z"]
    if givens["reset"] == "before":  # the whole state term becomes a bias that r does not scale
        b["n"] = b["n"] + u["n"] @ (r * h) + inner
        u["n"], inner = 0 * u["n"], 0 * inner
    cell = nn.GRUCell(len(x), len(h))
    cell.weight_ih.data, cell.weight_hh.data = torch.cat([*w.values()]), torch.cat([*u.values()])
    cell.bias_hh.data = torch.cat([0 * h, 0 * h, inner])

    def stepped(update_bias: Tensor) -> Tensor:
        cell.bias_ih.data = torch.cat([b["r"], update_bias, b["n"]])
        state: Tensor = cell(x, h)
        return state

    # With its update gate shut, the cell returns the candidate itself.
    values = {"r": r, "z": z, "n": stepped(torch.full_like(h, -torch.inf)), "h": stepped(b["z"])}
    return {
        f"{name}{unit if len(h) > 1 else ''}": value
        for name, vector in values.items()
        for unit, value in enumerate(vector.tolist(), start=1)
    }
