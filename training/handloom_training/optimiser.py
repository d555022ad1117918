"""Muon (Jordan and others, 2024) for the hidden layers' matrices, and AdamW for the rest."""

import torch
from torch import Tensor, nn

from .task import has_bfloat16

MOMENTUM = 0.95
WEIGHT_DECAY = 0.04


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings all singular values near 1, by five Newton-Schulz steps."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    x = x.bfloat16() if has_bfloat16(x) else x
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if tall else x


class Optimiser:
    """PyTorch's own Muon takes no convolutions. The rate is a tensor, so that a recorded GPU step follows it."""

    def __init__(self, network: nn.Module) -> None:
        self.parameters = [p for p in network.parameters() if p.requires_grad]
        device = self.parameters[0].device
        self.rate = torch.zeros((), device=device)
        self.matrices = [p for p in self.parameters if p.ndim > 1 and min(len(p), p[0].numel()) >= 24]
        self.momenta = [torch.zeros_like(p) for p in self.matrices]
        others = [p for p in self.parameters if all(p is not matrix for matrix in self.matrices)]
        on_gpu = device.type == "cuda"
        self.adam = torch.optim.AdamW(others, self.rate, (0.9, 0.99), weight_decay=0.01, capturable=on_gpu)

    def step(self, loss: Tensor) -> None:
        for parameter in self.parameters:
            parameter.grad = None
        loss.backward()
        nn.utils.clip_grad_norm_(self.parameters, 5.0)
        self.adam.step()
        with torch.no_grad():
            kept = 1 - WEIGHT_DECAY * self.rate
            for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
                assert matrix.grad is not None
                momentum.lerp_(matrix.grad, 1 - MOMENTUM)
                update = orthogonalise(matrix.grad.lerp(momentum, MOMENTUM).flatten(1))
                # Scaled to the size of Adam's updates, so that one rate serves both.
                matrix.mul_(kept).addcmul_(
                    update.reshape(matrix.shape), self.rate, value=-0.2 * max(update.shape) ** 0.5
                )
