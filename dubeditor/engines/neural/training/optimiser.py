"""Muon for the matrices (Jordan et al. 2024) and AdamW for the rest.

It needs far fewer epochs than Adam alone. torch's own Muon always computes in bfloat16, which is
very slow on a processor that lacks it.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_DECAY = 0.1
_MAX_NORM = 1.0
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Optimiser:
    def __init__(self, network: nn.Module, precision: torch.dtype) -> None:
        self._precision = precision
        self._parameters = dict(network.named_parameters())
        self._momenta = {
            name: torch.zeros_like(weight)
            for name, weight in self._parameters.items()
            if name.endswith(".weight")
            and isinstance(network.get_submodule(name.removesuffix(".weight")), nn.Linear)
            and not name.startswith("output.")
        }
        others = [weight for name, weight in self._parameters.items() if name not in self._momenta]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=_DECAY, fused=True)

    @torch.no_grad()
    def step(self, gradients: Sequence[Tensor], rate: float) -> None:
        for weight, gradient in zip(self._parameters.values(), gradients, strict=True):
            weight.grad = gradient
        nn.utils.clip_grad_norm_(self._parameters.values(), _MAX_NORM)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for name, momentum in self._momenta.items():
            weight = self._parameters[name]
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            update = _orthogonal(weight.grad.lerp_(momentum, _MOMENTUM).to(self._precision))
            # As large as one of Adam's steps, so that both can share a rate (Liu et al. 2025).
            size = 0.2 * max(weight.shape) ** 0.5
            weight.mul_(1 - rate * _DECAY).add_(update, alpha=-rate * size)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for name, momentum in self._momenta.items():
            momentum.copy_(state["momenta"][name])


def _orthogonal(matrix: Tensor) -> Tensor:
    """With the same singular vectors, and singular values near 1."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
