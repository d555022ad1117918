"""KeyNet (MEgATrack, section 3.4). Coordinates are in crop widths, and every hand is shown as a left one."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .layers import Residual, bottleneck, conv, doubled, stage, standardise

SIZE = 96
KEYPOINTS = 21
CELLS = 12
DISTANCE_BINS = 18

# The outermost cells' centres lie this far outside the crop.
OVERHANG = 0.04


class Features(NamedTuple):
    fine: Tensor
    middle: Tensor
    summary: Tensor


class KeyNetOutput(NamedTuple):
    keypoints: Tensor  # x, y and relative distance: the heatmaps' means, drawn towards the history as far as that helps
    errors: Tensor  # the distance by which each keypoint is expected to be off
    presence: Tensor  # the probability that there is a hand, and that these are its keypoints
    leftness: Tensor  # the probability that it looks like a left hand
    heatmaps: Tensor
    distance_heatmaps: Tensor


class KeyNet(nn.Module):
    """The trunk sees only pixels, so a wrong history can neither keep a lost hand alive nor change its side."""

    centres: Tensor
    bins: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(1, 16, stride=2),
            conv(16, 24, stride=2),
            Residual(conv(24, 24)),
            conv(24, 64, stride=2),
            Residual(conv(64, 64)),
        )
        self.middle = nn.Sequential(conv(64, 96, stride=2), stage(96, 240, 4))
        self.coarse = nn.Sequential(bottleneck(96, 288, 160, stride=2), stage(160, 384, 2), conv(160, 96, 1))
        self.summary = nn.Sequential(nn.Flatten(), nn.Linear(96 * 9, 256), nn.LayerNorm(256), nn.ReLU())
        self.verdict = nn.Linear(256, 2)
        self.recall = nn.Sequential(nn.Linear(256 + 3 * KEYPOINTS, 128), nn.ReLU(), nn.Linear(128, 256))
        self.spread = nn.Linear(256, 8 * 6 * 6)
        self.merge = conv(96 + 8, 64, 1)
        self.marks = nn.Conv2d(KEYPOINTS, 64, 1, bias=False)
        self.decode = stage(64, 96, 1)
        self.locate = nn.Conv2d(64, KEYPOINTS, 1)
        self.deal = nn.Linear(256, KEYPOINTS * 16)
        self.distance = nn.Sequential(nn.Linear(64 + 16, 48), nn.ReLU(), nn.Linear(48, DISTANCE_BINS))
        self.trust = nn.Sequential(nn.Linear(64 + 16 + 10, 48), nn.ReLU(), nn.Linear(48, 4))
        self.register_buffer("centres", torch.linspace(-OVERHANG, 1 + OVERHANG, CELLS), persistent=False)
        self.register_buffer("bins", torch.linspace(-0.55, 0.55, DISTANCE_BINS), persistent=False)

    def bells(self, keypoints: Tensor, cells: float) -> Tensor:
        """A Gaussian on the heatmaps' grid round each keypoint, so many cells wide."""
        offsets = (keypoints[..., :2, None] - self.centres) * (CELLS / cells)
        # Tails any smaller would multiply to subnormal numbers, on which Intel's processors are many times slower.
        profiles = torch.exp((-0.5 * offsets * offsets).clamp(min=-20))
        return profiles[:, :, 1, :, None] * profiles[:, :, 0, None, :]

    def means(self, heatmaps: Tensor, distance_heatmaps: Tensor) -> Tensor:
        x = (heatmaps.sum(2) * self.centres).sum(2)
        y = (heatmaps.sum(3) * self.centres).sum(2)
        distances = (distance_heatmaps * self.bins).sum(2)
        return torch.stack([x, y, distances - distances.mean(1, keepdim=True)], 2)

    def forward(self, image: Tensor, history: Tensor) -> KeyNetOutput:
        """Takes levels from 0 to 1, and the 63 predicted values or all zeros."""
        return self.read(self.trunk(image), history)

    def trunk(self, image: Tensor) -> Features:
        fine = self.fine(standardise(image))
        middle = self.middle(fine)
        return Features(fine, middle, self.summary(self.coarse(middle)))

    def read(self, found: Features, history: Tensor) -> KeyNetOutput:
        fine, middle, summary = found
        known = (history.abs().sum(1, keepdim=True) > 0).float()
        predicted = history.reshape(-1, KEYPOINTS, 3)
        presence, leftness = self.verdict(summary).float().sigmoid().unbind(1)
        centred = 5 * (predicted - predicted.mean(1, keepdim=True)).flatten(1)
        summary = summary + self.recall(torch.cat([summary, centred], 1))
        merged = self.merge(torch.cat([middle, self.spread(summary).reshape(-1, 8, 6, 6)], 1))
        features = self.decode(doubled(merged) + fine + self.marks(self.bells(predicted, 1) * known[..., None, None]))
        weights = self.locate(features).float().flatten(2).softmax(2)
        local = weights @ features.flatten(2).transpose(1, 2)
        tokens = torch.cat([local, self.deal(summary).reshape(-1, KEYPOINTS, 16)], 2)
        heatmaps = weights.reshape(-1, KEYPOINTS, CELLS, CELLS)
        distance_heatmaps = self.distance(tokens).float().softmax(2)
        keypoints, errors = self.blend(self.means(heatmaps, distance_heatmaps), predicted, known[..., None], tokens)
        return KeyNetOutput(keypoints, errors, presence, leftness, heatmaps, distance_heatmaps)

    def blend(self, seen: Tensor, predicted: Tensor, known: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Like a Kalman filter with learnt gains: one for where the hand is, and two a keypoint for its shape."""
        surprise = (predicted - seen) * known
        shift = surprise.mean(1, keepdim=True)
        change = surprise - shift
        overall = torch.cat([shift.abs(), change.abs().mean(1, keepdim=True), known], 2).expand(-1, KEYPOINTS, -1)
        cues = torch.log(torch.cat([change.abs(), overall], 2).detach() * 50 + 0.2)
        trust = self.trust(torch.cat([tokens, cues], 2)).float()
        gains = trust[..., :3].sigmoid()
        shape_gains = torch.cat([gains[..., :1], gains[..., :2]], 2)
        keypoints = seen + shape_gains * change + gains[..., 2:].mean(1, keepdim=True) * shift
        return keypoints, 0.02 * torch.exp(trust[..., 3].clamp(-4, 4))
