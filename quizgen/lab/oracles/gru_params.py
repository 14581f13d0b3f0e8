"""Counts read off real modules, which hold shapes and no numbers on the meta device."""

from collections.abc import Iterable, Mapping
from typing import Any

from torch import Tensor, nn

ROUTE = "torch.nn.RNN, GRU, LSTM, Embedding and Linear"

CELLS: dict[str, Any] = {"rnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}


def size(tensors: Iterable[Tensor]) -> int:
    return sum(tensor.numel() for tensor in tensors)


def layer_sizes(module: nn.RNNBase, biases: int) -> list[int]:
    """For each layer and direction, in PyTorch's order: two matrices, then the bias vectors."""
    groups: list[Any] = module.all_weights
    return [size(group[: 2 + biases]) for group in groups]


def keys(givens: Mapping[str, Any]) -> dict[str, Any]:
    def built(cell: str) -> Any:
        sizes = (givens["input_size"], givens["hidden_size"], givens["layers"])
        return CELLS[cell](*sizes, bidirectional=givens["bidirectional"], device="meta")

    module, biases = built(givens["cell"]), givens["biases"]
    sizes = layer_sizes(module, biases)
    ways = len(sizes) // module.num_layers
    blocks = len(module.weight_hh_l0.split(module.hidden_size))
    found = {"total": sum(sizes)}
    if blocks * ways > 1:
        found["block"] = sizes[0] // blocks
    if module.num_layers > 1:
        found["first_layer"] = sum(sizes[:ways])
        found["upper_input"] = module.weight_ih_l1.shape[1]
        found["upper_layer"] = sum(sizes[ways : 2 * ways])
    if givens["compare"]:
        for cell in CELLS.keys() - {givens["cell"]}:
            found[f"{cell}_total"] = sum(layer_sizes(built(cell), biases))
    around: dict[str, nn.Module] = {}
    if givens["vocabulary"]:
        around["embedding"] = nn.Embedding(givens["vocabulary"], module.input_size, device="meta")
    if givens["outputs"]:
        around["output"] = nn.Linear(ways * module.hidden_size, givens["outputs"], device="meta")
    found |= {name: size(piece.parameters()) for name, piece in around.items()}
    if around:
        found["model"] = found["total"] + size(nn.ModuleDict(around).parameters())
    return found
