"""Probabilities by torch.softmax, and the sample by a search of their running total."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any

import torch

from quizgen.lab.oracles.tensors import tensor

ROUTE = "torch.softmax and searchsorted"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    logits = tensor(givens["logits"])
    tokens = givens["tokens"].split() or ascii_lowercase
    asked = tokens.index(givens["token"]) if givens["token"] else int(logits.argmax())
    found: dict[str, Any] = {}
    for number, temperature in enumerate(tensor(givens["temperatures"]), start=1):
        probabilities = torch.softmax(logits / temperature, 0)
        found[f"sum_{number}"] = torch.logsumexp(logits / temperature, 0).exp().item()
        found[f"probability_{number}"] = probabilities[asked].item()
    if givens["uniform"] is not None:
        # A total that only equals the number, but for float error, is not above it.
        uniform = tensor(givens["uniform"]) * (1 + 1e-12)
        place = torch.searchsorted(probabilities.cumsum(0)[:-1], uniform, right=True)
        found["sampled"] = [tokens[int(place)]]
    if givens["ratio"]:
        logs = torch.log_softmax(logits, 0)
        found["temperature"] = ((logs.max() - logs.min()) / tensor(givens["ratio"]).log()).item()
    return found
