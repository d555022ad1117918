"""DetNet (MEgATrack, section 3.3), with a circle for each cell of a grid. Lengths are the input's pixels."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .layers import bottleneck, conv, doubled, stage, standardise

WIDTH = 416
HEIGHT = 320
CELL = 16


class DetNetOutput(NamedTuple):
    confidences: Tensor  # that a left hand, and that a right hand, is centred near the cell
    circles: Tensor  # x and y from the frame's corner, and the radius
    directions: Tensor  # from the wrist to the middle knuckle, in radii


class DetNet(nn.Module):
    centres: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(1, 8, stride=2),
            conv(8, 24, stride=2),
            conv(24, 48, stride=2),
            stage(48, 96, 1),
            conv(48, 64, stride=2),
            stage(64, 192, 3),
        )
        self.coarse = nn.Sequential(bottleneck(64, 192, 96, stride=2), stage(96, 288, 3), conv(96, 64, 1))
        self.decode = stage(64, 192, 1)
        self.head = nn.Conv2d(64, 7, 1)
        columns, rows = torch.meshgrid(torch.arange(WIDTH // CELL), torch.arange(HEIGHT // CELL), indexing="xy")
        self.register_buffer("centres", (torch.stack([columns, rows]) + 0.5) * CELL, persistent=False)

    def grid(self, image: Tensor) -> Tensor:
        """The x and y of each cell's centre."""
        return self.centres[:, : image.shape[2] // CELL, : image.shape[3] // CELL]

    def forward(self, image: Tensor) -> DetNetOutput:
        """Takes levels from 0 to 1, of a frame or of a part whose sides are multiples of 32."""
        fine = self.fine(standardise(image))
        raw = self.head(self.decode(fine + doubled(self.coarse(fine)))).float()
        hand = (raw[:, :1] - 3).sigmoid()
        radius = 20 * torch.exp(0.5 * raw[:, 4:5].clamp(-5, 5))
        return DetNetOutput(
            torch.cat([hand * (-raw[:, 1:2]).sigmoid(), hand * raw[:, 1:2].sigmoid()], 1),
            torch.cat([self.grid(image) + 0.5 * CELL * raw[:, 2:4], radius], 1),
            0.5 * raw[:, 5:],
        )
