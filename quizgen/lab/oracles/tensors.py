"""A problem's given numbers as floats and tensors."""

from fractions import Fraction
from typing import Any

import torch


def floats(given: Any) -> Any:
    """A given number, which may be text such as "1/3", or nested lists of them."""
    return [floats(item) for item in given] if isinstance(given, list) else float(Fraction(given))


def tensor(given: Any) -> torch.Tensor:
    return torch.tensor(floats(given), dtype=torch.float64)
