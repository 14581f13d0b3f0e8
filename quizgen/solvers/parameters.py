"""Parameter counts of recurrent layers, and of the models built around them."""

from dataclasses import dataclass, replace

BLOCKS = {"rnn": 1, "gru": 3, "lstm": 4}  # the gates and the candidate
STATE_VECTORS = {"rnn": 1, "gru": 1, "lstm": 2}


@dataclass(frozen=True)
class Stack:
    """Recurrent layers, each reading the output of the one below."""

    input_size: int
    hidden_size: int
    blocks: int
    biases: int = 2  # vectors in each block
    layers: int = 1
    directions: int = 1

    @property
    def output_size(self) -> int:
        return self.directions * self.hidden_size


@dataclass(frozen=True)
class LayerCount:
    input_size: int
    input_weights: int  # this and the next two are of one block
    state_weights: int
    biases: int
    block: int
    direction: int
    total: int


@dataclass(frozen=True)
class StackCount:
    stack: Stack
    first: LayerCount
    upper: LayerCount  # each layer above the first, if there is any
    total: int


def count_stack(
    stack: Stack, *, upper_input: int | None = None, state_weights: bool = True
) -> StackCount:
    """The keywords are for counting wrongly, as students do."""
    first = _count_layer(stack, stack.input_size, state_weights)
    upper = _count_layer(stack, upper_input or stack.output_size, state_weights)
    return StackCount(stack, first, upper, first.total + (stack.layers - 1) * upper.total)


def _count_layer(stack: Stack, input_size: int, has_state_weights: bool) -> LayerCount:
    size = stack.hidden_size
    terms = (size * input_size, size * size if has_state_weights else 0, stack.biases * size)
    direction = stack.blocks * sum(terms)
    return LayerCount(input_size, *terms, sum(terms), direction, stack.directions * direction)


def count_embedding(vocabulary: int, size: int) -> int:
    return vocabulary * size


def count_linear(inputs: int, outputs: int) -> int:
    return inputs * outputs + outputs


def decoder_stack(encoder: Stack, input_size: int) -> Stack:
    """One-way layers, each wide enough to start from its encoder layer's joined final states."""
    return replace(encoder, input_size=input_size, hidden_size=encoder.output_size, directions=1)


def handed_over(encoder: Stack, cell: str) -> int:
    """How many numbers the encoder's final states hold for one sentence."""
    return STATE_VECTORS[cell] * encoder.layers * encoder.output_size
