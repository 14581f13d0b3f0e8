"""A whole model on the meta device, which holds shapes and no numbers."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import nn

from quizgen.lab.oracles.gru_params import CELLS, layer_sizes, size

ROUTE = "torch.nn.Embedding, RNN, GRU, LSTM and Linear"


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    cell, layers, both = CELLS[givens["cell"]], givens["layers"], givens["bidirectional"]
    source = target = nn.Embedding(givens["vocabulary"], givens["embedding_size"], device="meta")
    if not givens["shared_embedding"]:
        target = nn.Embedding(
            givens["target_vocabulary"] or source.num_embeddings,
            givens["target_embedding_size"] or source.embedding_dim,
            device="meta",
        )
    hidden = givens["hidden_size"]
    encoder = cell(source.embedding_dim, hidden, layers, bidirectional=both, device="meta")
    # A twin with one unit shows how many state vectors there are, and how many are joined.
    joined, final = cell(1, 1, layers, bidirectional=both)(torch.zeros(1, 1))
    decoder = cell(target.embedding_dim, joined.numel() * hidden, layers, device="meta")
    output = nn.Linear(decoder.hidden_size, target.num_embeddings, device="meta")
    pieces = {
        "embeddings": size(nn.ModuleList([source, target]).parameters()),
        "encoder": sum(layer_sizes(encoder, givens["biases"])),
        "decoder": sum(layer_sizes(decoder, givens["biases"])),
        "output": size(output.parameters()),
    }
    found = pieces | {"handover": size(final) * hidden, "total": sum(pieces.values())}
    return found | ({"decoder_size": decoder.hidden_size} if both else {})
