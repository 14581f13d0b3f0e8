"""The shapes that PyTorch's recurrent layers return, and the inputs that an output can see."""

from quizgen.solvers.parameters import Stack

Shape = tuple[int, ...]


def sequence_shape(batch: int, length: int, size: int, batch_first: bool) -> Shape:
    return (batch, length, size) if batch_first else (length, batch, size)


def final_shape(stack: Stack, batch: int) -> Shape:
    """The same whether or not the batch comes first in the input."""
    return stack.layers * stack.directions, batch, stack.hidden_size


def upper_weight_shape(stack: Stack) -> Shape:
    """The input matrices of one direction of a stacked layer, one block below another."""
    return stack.blocks * stack.hidden_size, stack.output_size


def positions_seen(stack: Stack, length: int, position: int, layer: int, forward: bool) -> range:
    """The inputs that one direction's state can depend on. Positions and layers count from 1."""
    if layer > 1 and stack.directions > 1:  # its own input has already come from both sides
        return range(1, length + 1)
    return range(1, position + 1) if forward else range(position, length + 1)
