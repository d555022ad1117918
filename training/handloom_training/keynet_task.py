"""How KeyNet learns (MEgATrack, section 5.1)."""

import math

import torch
from torch import Tensor

from . import augment
from .augment import Dice
from .keynet import KEYPOINTS, OVERHANG, SIZE, Features, KeyNet
from .task import Batch, cross_entropy, mixed_precision, weighted

# KeyNet-S and KeyNet-N of the paper.
ABLATIONS = ("no-history", "no-noise")

# The mean error, in crop widths, at which presence should fall to a half.
LOST = 0.11


def reframe(batch: Batch, strength: float) -> tuple[Tensor, Tensor, Tensor]:
    """Cuts crops as a tracker with a poor prediction would. Returns them, their keypoints, and 1 where mirrored."""
    stored = batch["image"][:, None].float() / 255
    dice = Dice(stored)
    rough = dice.chance(0.2)
    angle = dice.normal() * (0.18 + 0.4 * rough) + dice.chance(0.06) * dice.between(-math.pi, math.pi)
    zoom = (strength * dice.normal() * (0.1 + 0.12 * rough)).exp()
    shift = strength * dice.normal(2) * (0.03 + 0.06 * rough[:, None])
    mirrored = dice.chance(0.12 * strength)
    stretch = (0.03 * strength * dice.normal()).exp()
    columns = torch.stack([zoom * stretch * (1 - 2 * mirrored), zoom / stretch], 1)
    matrices = augment.turn(strength * angle) * columns[:, None, :]
    images = augment.warp(stored, matrices, SIZE * shift, SIZE, SIZE, "reflection")
    margin = stored.shape[3] / SIZE
    positions = augment.apply(matrices, (batch["keypoints"][..., :2] - 0.5) * margin) + shift[:, None] + 0.5
    return images, torch.cat([positions, batch["keypoints"][..., 2:] * margin * zoom[:, None, None]], 2), mirrored


def mispredict(keypoints: Tensor) -> Tensor:
    """A history that is off as extrapolated poses are: as a whole, digit by digit, and at times altogether stale."""
    dice = Dice(keypoints)
    level = dice.scale(0.003, 0.08)[:, None, None]
    centred = keypoints - keypoints.mean(1, keepdim=True)
    whole = dice.normal(1, 3) * dice.scale(0.4, 2)[:, None, None] + centred @ dice.normal(3, 3) * 2.5
    digits = (dice.normal(5, 4, 3) * 0.3 + dice.normal(5, 1, 3) * 0.25).cumsum(2) * dice.normal(5, 1, 1).mul(0.5).exp()
    noise = whole + torch.cat([dice.normal(1, 3), digits.flatten(1, 2)], 1)
    stale = (dice.chance(0.1) * dice.between(0.3, 1))[:, None, None]
    wrong = torch.lerp(keypoints + level * noise, keypoints.roll(1, 0), stale)
    return torch.cat([wrong[..., :2], wrong[..., 2:] - wrong[..., 2:].mean(1, keepdim=True)], 2)


def distance(a: Tensor, b: Tensor) -> Tensor:
    return ((a[..., :2] - b[..., :2]).square().sum(2) + 1e-6).sqrt()


class KeyNetTask:
    name = "keynet"
    role = "estimator"
    gpu_batch = 1024

    def __init__(self, ablation: str | None = None) -> None:
        self.sources = {"rendered": 0.75, "photos": 0.25, "approved": 1.0}
        self.network = KeyNet()
        self.ablation = ablation

    def example(self) -> dict[str, Tensor]:
        return {"image": torch.zeros(1, 1, SIZE, SIZE), "history": torch.zeros(1, 3 * KEYPOINTS)}

    def images(self, batch: Batch) -> Tensor:
        return reframe(batch, 0)[0]

    @torch.no_grad()
    def remembered(self, features: Features, truth: Tensor) -> Tensor:
        """The pose that a tracker would have had a frame ago, which shares the network's own errors on this hand.

        Given histories whose errors are unrelated to its own, the network trusts them too much, and tracks lag.
        """
        with mixed_precision(truth):
            own = self.network.read(features, torch.zeros_like(truth).flatten(1)).keypoints
        dice = Dice(truth)
        return torch.lerp(truth, own.float(), (dice.between(0.4, 1.2).clamp(max=1) * dice.chance(0.85))[:, None, None])

    def score(self, batch: Batch, augmented: bool) -> dict[str, Tensor]:
        images, truth, mirrored = reframe(batch, float(augmented))
        if augmented:
            images = augment.wipe(augment.relight(augment.blur(augment.occlude(images, 0.12), 2)), 0.12)
        known = Dice(images).chance(0 if self.ablation == "no-history" else 0.6)
        with mixed_precision(images):
            features = self.network.trunk(images)
        history = truth if self.ablation == "no-noise" else mispredict(self.remembered(features, truth))
        with mixed_precision(images):
            output = self.network.read(features, (history * known[:, None, None]).flatten(1))
        seen = self.network.means(output.heatmaps, output.distance_heatmaps)

        present = batch["present"][:, None]
        reachable = present * ((truth[..., :2] - 0.5).abs().amax(2) < 0.5 + OVERHANG)
        # A teacher that saw one photo knows distances less well than it knows positions.
        distance_weight = 0.7 - 0.5 * batch["photos"][:, None]
        misses = distance(output.keypoints, truth)
        fit = sum(
            distance(guess, truth) + distance_weight * (guess[..., 2] - truth[..., 2]).abs()
            for guess in (seen, output.keypoints)
        )
        bells = self.network.bells(truth, 0.6)
        spread = -(bells * (output.heatmaps + 1e-6).log()).sum((2, 3)) / (bells.sum((2, 3)) + 1e-3)
        calibration = misses.detach() / output.errors + output.errors.log()
        found = batch["present"] * ((LOST - misses.detach().mean(1)) / 0.015).sigmoid()
        loss = (
            weighted(20 * fit + 0.03 * spread, reachable)
            + 0.1 * weighted(calibration, present)
            + 0.4 * cross_entropy(output.presence, found).mean()
            + 0.25 * weighted(cross_entropy(output.leftness, 1 - mirrored), batch["present"])
        )
        return {
            "loss": loss,
            "pixels off": SIZE * weighted(misses, present * (1 - known[:, None])),
            "pixels off with history": SIZE * weighted(misses, present * known[:, None]),
            "wrong side": weighted(((output.leftness > 0.5) == (mirrored > 0)).float(), batch["present"]),
            "wrong presence": ((output.presence > 0.5) != (batch["present"] > 0)).float().mean(),
        }
