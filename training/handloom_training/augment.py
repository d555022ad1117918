"""Random changes to a batch, made on its own device. Nothing here waits for the GPU, so a step can be replayed."""

import math

import torch
from torch import Tensor
from torch.nn import functional


class Dice:
    """Draws one number for each sample of a batch."""

    def __init__(self, batch: Tensor) -> None:
        self.count = len(batch)
        self.device = batch.device

    def between(self, low: float, high: float) -> Tensor:
        return low + (high - low) * torch.rand(self.count, device=self.device)

    def scale(self, low: float, high: float) -> Tensor:
        return self.between(math.log(low), math.log(high)).exp()

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(self.count, *shape, device=self.device)

    def chance(self, probability: float) -> Tensor:
        return (self.between(0, 1) < probability).float()


def each(values: Tensor) -> Tensor:
    """One value a sample, shaped to combine with images."""
    return values[:, None, None, None]


def turn(angle: Tensor) -> Tensor:
    return torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], 1).reshape(-1, 2, 2)


def inverse(matrices: Tensor) -> Tensor:
    a, b, c, d = matrices.flatten(1).unbind(1)
    return torch.stack([d, -b, -c, a], 1).reshape(-1, 2, 2) / (a * d - b * c)[:, None, None]


def apply(matrices: Tensor, points: Tensor) -> Tensor:
    """A 2×2 matrix a sample, on its list of points."""
    return points[..., :1] * matrices[:, None, :, 0] + points[..., 1:2] * matrices[:, None, :, 1]


def axes(height: int, width: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The x and y of pixel centres, in pixels from the middle of an image."""
    x = torch.arange(width, device=device) - (width - 1) / 2
    y = torch.arange(height, device=device) - (height - 1) / 2
    return x[None, None, None, :], y[None, None, :, None]


def warp(images: Tensor, matrices: Tensor, shifts: Tensor, height: int, width: int, padding: str) -> Tensor:
    """Moves what lies at p, in pixels from the middle, to matrix · p + shift."""
    x, y = axes(height, width, images.device)
    x, y = x - each(shifts[:, 0]), y - each(shifts[:, 1])
    back = inverse(matrices)
    across, down = back[:, 0] * (2 / images.shape[3]), back[:, 1] * (2 / images.shape[2])
    grid = torch.stack([each(row[:, 0]) * x + each(row[:, 1]) * y for row in (across, down)], 4)
    return functional.grid_sample(images, grid[:, 0], padding_mode=padding, align_corners=False)


def blur(images: Tensor, longest: float) -> Tensor:
    """Defocus, motion in any direction, or a webcam's sharpening."""
    dice = Dice(images)
    reach = math.ceil(1.5 * longest)
    x, y = axes(2 * reach + 1, 2 * reach + 1, images.device)
    angle = each(dice.between(0, math.pi))
    narrow = 0.25 + dice.chance(0.35) * dice.between(0, 0.4 * longest)
    long = narrow + dice.chance(0.25) * dice.between(0, longest)
    along, across = (x * angle.cos() + y * angle.sin()) / each(long), (y * angle.cos() - x * angle.sin()) / each(narrow)
    kernels = torch.exp(-0.5 * (along**2 + across**2))
    padded = functional.pad(images, [reach] * 4, mode="replicate").transpose(0, 1).contiguous()
    blurred = functional.conv2d(padded, kernels / kernels.sum((2, 3), keepdim=True), groups=len(images))
    return torch.lerp(images, blurred.transpose(0, 1), each(1 - 2 * dice.chance(0.15)))


def field(images: Tensor, cells: int) -> Tensor:
    """Smooth noise of the images' size."""
    noise = Dice(images).normal(1, cells, cells)
    return functional.interpolate(noise, images.shape[2:], mode="bilinear", align_corners=True)


def relight(images: Tensor) -> Tensor:
    """Other light, another tone curve, and another sensor."""
    dice = Dice(images)
    shading = field(images, 4) * each(dice.between(0, 0.28)) + field(images, 12) * each(dice.between(0, 0.08))
    images = images.clamp(1e-3, 1) ** each((0.3 * dice.normal()).exp()) * shading.exp()
    images = images + each(0.06 * dice.normal() * dice.chance(0.4)) * torch.sin(images * each(dice.between(4, 10)))
    images = (images * each(dice.scale(0.7, 1.3) + dice.chance(0.08) * dice.between(0, 0.8))).clamp(0, 1)
    images = images + each(dice.between(0, 0.3) * dice.chance(0.3)) * (1 - images)
    images = images + torch.randn_like(images) * each(dice.scale(0.002, 0.035))
    darkness = each(1 - dice.chance(0.2) * dice.between(0, 0.85))
    return (images.clamp(0, 1) * (255 * darkness)).round() / 255


def wipe(images: Tensor, probability: float) -> Tensor:
    """Blacks out all beyond a line, as where a turned crop leaves the camera's image."""
    dice = Dice(images)
    x, y = axes(images.shape[2], images.shape[3], images.device)
    angle = each(dice.between(-math.pi, math.pi))
    distance = images.shape[3] * (dice.between(0.02, 0.5) + 1 - dice.chance(probability))
    return images * (x * angle.cos() + y * angle.sin() < each(distance))


def occlude(images: Tensor, probability: float) -> Tensor:
    """Covers a small rectangle with the corner of another image."""
    dice = Dice(images)
    size = images.shape[3]
    x, y = axes(images.shape[2], size, images.device)
    wide = (x - each(0.18 * size * dice.normal())).abs() < each(size * dice.between(0.04, 0.16))
    high = (y - each(0.18 * size * dice.normal())).abs() < each(
        size * dice.between(0.04, 0.16) * dice.chance(probability)
    )
    return torch.where(wide & high, images.roll((1, size // 2, size // 2), (0, 2, 3)), images)
