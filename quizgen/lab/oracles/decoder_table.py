"""A problem's decoder table as tensors, for the oracles that read one."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from quizgen.lab.oracles.tensors import tensor


class TensorTable:
    def __init__(self, givens: Mapping[str, Any]) -> None:
        self._rows, self._by_prefix = givens["table"], givens["context"] == "prefix"
        self.words: list[str] = sorted({word for row in self._rows.values() for word in row})

    def probabilities(self, before: Sequence[str]) -> torch.Tensor:
        row = self._row(before)
        return tensor([row.get(word, 0) for word in self.words])

    def places(self, before: Sequence[str]) -> torch.Tensor:
        """Where each word is listed in its row, which settles a tie."""
        listed = list(self._row(before))
        return torch.tensor([listed.index(w) if w in listed else len(listed) for w in self.words])

    def likeliest(self, before: Sequence[str]) -> str:
        in_order = self.places(before).argsort()
        return self.words[int(in_order[self.probabilities(before)[in_order].argmax()])]

    def _row(self, before: Sequence[str]) -> Mapping[str, Any]:
        row: Mapping[str, Any] = self._rows[" ".join(before if self._by_prefix else before[-1:])]
        return row
