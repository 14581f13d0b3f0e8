"""Tagging each symbol with its neighbour: only a GRU that reads both ways sees the next one."""

import torch
from torch import Tensor, nn

from quizgen.lab.training import BATCH, share, train
from quizgen.lab.trials import TEST_SEQUENCES, DirectionRow, Measured, Tick

_KINDS = 5
_EMBEDDING = 16
_RATE = 5e-3


class Tagger(nn.Module):
    def __init__(self, hidden: int, bidirectional: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_KINDS, _EMBEDDING)
        self.gru = nn.GRU(_EMBEDDING, hidden, bidirectional=bidirectional)
        self.output = nn.Linear(2 * hidden if bidirectional else hidden, _KINDS)

    def forward(self, symbols: Tensor) -> Tensor:
        logits: Tensor = self.output(self.gru(self.embedding(symbols))[0])
        return logits


def measure_direction(row: DirectionRow, device: str, tick: Tick) -> Measured:
    def draw(count: int) -> Tensor:
        return torch.randint(_KINDS, (row.length, count)).to(device)

    test = draw(TEST_SEQUENCES)
    model = Tagger(row.hidden, row.bidirectional).to(device)

    def tag(symbols: Tensor) -> tuple[Tensor, Tensor]:
        """Logits and tags of every position but the two ends."""
        return model(symbols)[1:-1], symbols[:-2] if row.target == "previous" else symbols[2:]

    loss = train(
        model, lambda _: tag(draw(BATCH)), steps=row.steps, rate=_RATE, clip=None, tick=tick
    )
    with torch.no_grad():
        logits, tags = tag(test)
    return Measured({"accuracy": share(logits.argmax(-1) == tags)}, {"loss": loss})
