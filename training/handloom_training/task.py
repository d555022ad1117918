"""What the training loop needs to know of a network."""

from typing import Protocol

import torch
from torch import Tensor, nn

type Batch = dict[str, Tensor]


class Task(Protocol):
    name: str
    role: str  # in a pack's manifest
    sources: dict[str, float]  # the prefixes of its sample files, and the weight of each in a batch
    gpu_batch: int

    @property
    def network(self) -> nn.Module: ...

    def example(self) -> dict[str, Tensor]:
        """One input, by name."""

    def images(self, batch: Batch) -> Tensor:
        """The samples' pictures as the network takes them."""

    def score(self, batch: Batch, augmented: bool) -> dict[str, Tensor]:
        """The `loss`, and figures for the curves."""


def has_bfloat16(tensor: Tensor) -> bool:
    """Whether its device computes in bfloat16 itself. Emulating that is slower than float32."""
    return tensor.is_cuda or torch.cpu._is_avx512_bf16_supported()


def mixed_precision(batch: Tensor) -> torch.autocast:
    return torch.autocast(batch.device.type, torch.bfloat16, enabled=has_bfloat16(batch), cache_enabled=False)


def weighted(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.expand_as(values).sum().clamp(min=1e-6)


def cross_entropy(probability: Tensor, target: Tensor) -> Tensor:
    return -target * (probability + 1e-6).log() - (1 - target) * ((1 - probability).clamp(min=0) + 1e-6).log()
