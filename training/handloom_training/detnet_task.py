"""How DetNet learns."""

import torch
from torch import Tensor

from . import augment
from .augment import Dice
from .detnet import CELL, HEIGHT, WIDTH, DetNet
from .task import Batch, cross_entropy, mixed_precision, weighted

# A step learns from this much of each frame, which shows it more scenes in the same time.
PART_WIDTH = 256
PART_HEIGHT = 192


def reframe(images: Tensor, hands: Tensor) -> tuple[Tensor, Tensor]:
    """Flips, turns, zooms and cuts frames, and their hands: x, y, radius, up x, up y, rightness and certainty."""
    dice = Dice(images)
    flips = torch.stack([1 - 2 * dice.chance(0.5), 1 - 2 * dice.chance(0.5)], 1)
    zoom = dice.scale(0.85, 1.3)
    turn = augment.turn(0.3 * dice.normal() * dice.chance(0.5)) * flips[:, None, :]
    spare = ((WIDTH * zoom - PART_WIDTH) / 2, (HEIGHT * zoom - PART_HEIGHT) / 2)
    shift = torch.stack([dice.between(-1.1, 1.1) * room for room in spare], 1)
    images = augment.warp(images, turn * zoom[:, None, None], shift, PART_HEIGHT, PART_WIDTH, "zeros")
    centred = torch.stack([hands[..., 0] - WIDTH / 2, hands[..., 1] - HEIGHT / 2], 2)
    x, y = (augment.apply(turn, centred) * zoom[:, None, None] + shift[:, None]).unbind(2)
    radius = hands[..., 2] * zoom[:, None]
    right = 0.5 + (hands[..., 5] - 0.5) * (flips[:, :1] * flips[:, 1:])
    inside = (x.abs() + 0.3 * radius < PART_WIDTH / 2) & (y.abs() + 0.3 * radius < PART_HEIGHT / 2)
    up_x, up_y = augment.apply(turn, hands[..., 3:5]).unbind(2)
    x, y = x + PART_WIDTH / 2, y + PART_HEIGHT / 2
    return images, torch.stack([x, y, radius, up_x, up_y, right, hands[..., 6] * inside], 2)


class DetNetTask:
    name = "detnet"
    role = "detector"
    gpu_batch = 256

    def __init__(self) -> None:
        self.sources = {"scenes": 1.0, "frames": 0.3}
        self.network = DetNet()

    def example(self) -> dict[str, Tensor]:
        return {"image": torch.zeros(1, 1, HEIGHT, WIDTH)}

    def images(self, batch: Batch) -> Tensor:
        return batch["image"][:, None].float() / 255

    def score(self, batch: Batch, augmented: bool) -> dict[str, Tensor]:
        images, hands = self.images(batch), batch["hands"]
        if augmented:
            images, hands = reframe(images, hands)
            images = augment.relight(augment.blur(images, 1))
        with mixed_precision(images):
            output = self.network(images)

        # From here on the axes are sample, hand, row and column.
        x, y, radius, up_x, up_y, right, certain = hands[..., None, None].unbind(2)
        exists = radius > 0
        radius = radius.clamp(min=1)
        centres = self.network.grid(images)
        away = torch.hypot(centres[0] - x, centres[1] - y)
        core = (0.35 * radius).clamp(min=0.72 * CELL)
        near = (away < torch.maximum(1.4 * core, radius * (1 - 0.3 * certain))) & exists
        positive = (away < core) * certain
        positive = positive / positive.sum((2, 3), keepdim=True).clamp(min=1)
        taught = near * certain / near.sum((2, 3), keepdim=True).clamp(min=1) + positive
        empty = ~near.any(1, keepdim=True)

        confidence = output.confidences.sum(1, keepdim=True)
        rightness = output.confidences[:, 1:] / (confidence + 1e-12)
        found_x, found_y, found_radius = output.circles.split(1, 1)
        offset = ((found_x - x).abs() + (found_y - y).abs()) / radius
        size = (found_radius / radius).log().abs()
        direction = (output.directions[:, :1] - up_x).abs() + (output.directions[:, 1:] - up_y).abs()
        count = certain.sum().clamp(min=1)
        loss = (
            1.5 * weighted(cross_entropy(confidence, torch.ones_like(positive)), positive)
            + (cross_entropy(confidence, torch.zeros_like(confidence)) * empty).sum() / count
            + weighted(1.5 * offset + 3 * size + 0.7 * direction + 0.4 * cross_entropy(rightness, right), taught)
        )
        return {
            "loss": loss,
            "missed": weighted(((confidence * near).amax((2, 3), keepdim=True) < 0.5).float(), certain),
            "frames with a false find": ((confidence * empty).amax((1, 2, 3)) > 0.5).float().mean(),
            "radius off": weighted(size, positive),
            "wrong side": weighted(((rightness > 0.5) != (right > 0.5)).float(), positive),
        }
