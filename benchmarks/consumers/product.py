"""Runs Handloom as a user would, and reads its own tables, which the other formats are compared with."""

import csv
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

HOME = Path(__file__).resolve().parents[2]
LAUNCHER = os.environ.get("HANDLOOM", str(HOME / "handloom"))
KEYPOINTS = ["wrist", "thumb_cmc", "thumb_mcp", "thumb_ip", "thumb_tip"] + [
    f"{finger}_{joint}" for finger in ("index", "middle", "ring", "pinky") for joint in ("mcp", "pip", "dip", "tip")
]

type Table = dict[tuple[str, ...], list[float]]


def handloom(*arguments: object) -> None:
    subprocess.run([LAUNCHER, *map(str, arguments)], check=True)


@dataclass(frozen=True)
class Session:
    file: Path

    def export(self, form: str, name: str, *options: object) -> Path:
        out = self.file.with_name(name)
        if not out.exists():
            handloom("export", self.file, "--format", form, "--out", out, *options)
        return out

    def table(self, form: str, values: str) -> Table:
        """The named columns, by the columns that stand before them."""
        names = values.split(",")
        with self.export(form, f"{form}.csv").open(newline="") as text:
            header, *rows = csv.reader(text)
        first = header.index(names[0])
        return {tuple(row[:first]): [float(cell) for cell in row[first : first + len(names)]] for row in rows}

    def boxes(self) -> Table:
        """By frame, camera and hand; measured from the image's corner, as most formats do."""
        return {key: [value + 0.5 for value in box] for key, box in self.table("boxes", "x0,y0,x1,y1").items()}
