"""The training loop that the experiments share. Sequences are (position, batch) tensors."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from quizgen.lab.trials import Curve, Tick

BATCH = 64
_CURVE_POINTS = 50


def train(
    model: nn.Module,
    batch_at: Callable[[int], tuple[Tensor, Tensor]],
    *,
    steps: int,
    rate: float,
    clip: float | None,
    tick: Tick,
) -> Curve:
    """Adam on the cross-entropy of `batch_at(step)`, which gives logits and their targets.

    Returns the mean loss of each stretch of steps.
    """
    parameters = list(model.parameters())
    optimiser = torch.optim.Adam(parameters, lr=rate, foreach=True)
    stretch = max(1, steps // _CURVE_POINTS)
    curve: Curve = []
    losses: list[Tensor] = []
    for step in range(1, steps + 1):
        logits, targets = batch_at(step)
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        if clip is not None:
            nn.utils.clip_grad_norm_(parameters, clip, foreach=True)
        optimiser.step()
        losses.append(loss.detach())
        if step % stretch == 0 or step == steps:
            curve.append((step, torch.stack(losses).mean().item()))
            losses.clear()
        tick()
    return curve


def share(hits: Tensor) -> float:
    return int(hits.sum()) / hits.numel()
