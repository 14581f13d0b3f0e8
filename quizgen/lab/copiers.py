"""Encoder-decoders that copy digits. Sequences are (position, batch) tensors."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn

DIGITS = 10
START = 10
_TOKENS = 12  # the course's vocabulary, for embedding and output alike; the last token is unused
_EMBEDDING = 32


class Memory(NamedTuple):
    """What the decoder knows between steps."""

    state: Tensor
    encoded: tuple[Tensor, ...] = ()  # with attention: the encoder's states, and their keys
    weights: Tensor | None = None  # with attention: the last step's α, as (position, batch)


class Copier(nn.Module, ABC):
    @abstractmethod
    def encode(self, source: Tensor) -> Memory: ...

    @abstractmethod
    def decode(self, fed: Tensor, memory: Memory) -> tuple[Tensor, Memory]:
        """The logits after each token of `fed`, and the memory after the last."""


class PlainCopier(Copier):
    """The encoder's last state is all that the decoder gets."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_TOKENS, _EMBEDDING)
        self.encoder = nn.GRU(_EMBEDDING, hidden)
        self.decoder = nn.GRU(_EMBEDDING, hidden)
        self.output = nn.Linear(hidden, _TOKENS)

    def encode(self, source: Tensor) -> Memory:
        return Memory(self.encoder(self.embedding(source))[1])

    def decode(self, fed: Tensor, memory: Memory) -> tuple[Tensor, Memory]:
        states, last = self.decoder(self.embedding(fed), memory.state)
        return self.output(states), Memory(last)


class AttentiveCopier(Copier):
    """A small network scores each state of a bidirectional encoder against the decoder's last."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_TOKENS, _EMBEDDING)
        self.encoder = nn.GRU(_EMBEDDING, hidden, bidirectional=True)
        self.key = nn.Linear(2 * hidden, hidden)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.score = nn.Linear(hidden, 1, bias=False)
        self.decoder = nn.GRUCell(_EMBEDDING + 2 * hidden, hidden)
        self.output = nn.Linear(hidden, _TOKENS)

    def encode(self, source: Tensor) -> Memory:
        states, (_, backward_last) = self.encoder(self.embedding(source))
        return Memory(backward_last, (states.transpose(0, 1).contiguous(), self.key(states)))

    def decode(self, fed: Tensor, memory: Memory) -> tuple[Tensor, Memory]:
        state, (values, keys) = memory.state, memory.encoded
        states = []
        for embedded in self.embedding(fed):
            weights = self.score(torch.tanh(keys + self.query(state))).squeeze(-1).softmax(0)
            context = torch.bmm(weights.T.unsqueeze(1), values).squeeze(1)
            state = self.decoder(torch.cat([embedded, context], dim=-1), state)
            states.append(state)
        return self.output(torch.stack(states)), Memory(state, memory.encoded, weights)
