"""The blocks that both networks are made of."""

import torch
from torch import Tensor, nn


class PlainConv(nn.Conv2d):
    """Stays in float32. On a CPU, the bfloat16 gradient of a strided depthwise convolution is many times slower."""

    def forward(self, input: Tensor) -> Tensor:
        with torch.autocast(input.device.type, enabled=False):
            return super().forward(input.float()).to(input.dtype)


def conv(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, groups: int = 1, relu: bool = True
) -> nn.Sequential:
    kind = PlainConv if groups > 1 and stride > 1 else nn.Conv2d
    layers = [kind(inputs, outputs, size, stride, size // 2, groups=groups, bias=False), nn.BatchNorm2d(outputs)]
    return nn.Sequential(*layers, *([nn.ReLU(inplace=True)] if relu else []))


def bottleneck(inputs: int, hidden: int, outputs: int, stride: int = 1) -> nn.Sequential:
    """MobileNetV2's inverted block: slow to train on large maps, but on small ones the most depth for its cost."""
    return nn.Sequential(
        conv(inputs, hidden, 1), conv(hidden, hidden, 3, stride, hidden), conv(hidden, outputs, 1, relu=False)
    )


class Residual(nn.Module):
    def __init__(self, branch: nn.Module) -> None:
        super().__init__()
        self.branch = branch

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


def stage(channels: int, hidden: int, depth: int) -> nn.Sequential:
    return nn.Sequential(*(Residual(bottleneck(channels, hidden, channels)) for _ in range(depth)))


def standardise(image: Tensor) -> Tensor:
    """Takes exposure out of each image."""
    centred = image - image.mean((2, 3), keepdim=True)
    return centred / (centred.abs().mean((2, 3), keepdim=True) + 0.004)


def doubled(features: Tensor) -> Tensor:
    return torch.nn.functional.interpolate(features, scale_factor=2.0, mode="nearest")
