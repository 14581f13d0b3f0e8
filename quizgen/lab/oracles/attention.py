"""The context by PyTorch's own attention, which takes the scores as its additive mask."""

from collections.abc import Mapping
from typing import Any

import torch
from torch.nn.functional import linear, scaled_dot_product_attention

from quizgen.lab.oracles.tensors import tensor

ROUTE = "torch.softmax and scaled_dot_product_attention"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    states, found = tensor(givens["states"]), {}
    if givens["scores"]:
        scores = tensor(givens["scores"])
    elif network := givens["network"]:
        state, w = tensor(givens["decoder_state"]), tensor(network["w"])
        joined = torch.cat([state.expand(len(states), -1), states], dim=1)
        hidden = linear(joined, torch.cat([w, tensor(network["u"])])).tanh()
        scores = tensor(network["v"]) * hidden
        found["decoder_term"] = (w @ state).item()
    else:
        scores = states @ tensor(givens["decoder_state"])
    no_query = torch.zeros_like(states[:1])
    context = scaled_dot_product_attention(no_query, states, states, attn_mask=scores[None])[0]
    vectors = {"score": scores, "weight": scores.softmax(0), "context": context}
    for name, vector in vectors.items():
        found |= {f"{name}_{number}": value for number, value in enumerate(vector.tolist(), 1)}
    return found | {"sum": scores.logsumexp(0).exp().item()}
