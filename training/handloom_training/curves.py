"""Plots how training went."""

from pathlib import Path
from typing import TypedDict

from matplotlib.figure import Figure


class Point(TypedDict):
    seconds: float
    steps: int
    figures: dict[str, dict[str, float]]  # by name, then by source


def plot(curve: list[Point], file: Path) -> None:
    latest = curve[-1]["figures"]
    figure = Figure(figsize=(3.2 * len(latest), 3), layout="constrained")
    for column, (name, sources) in enumerate(latest.items()):
        panel = figure.add_subplot(1, len(latest), column + 1, title=name, xlabel="minutes")
        for source in sources:
            points = [point for point in curve if source in point["figures"].get(name, {})]
            panel.plot([p["seconds"] / 60 for p in points], [p["figures"][name][source] for p in points], label=source)
        panel.legend()
    figure.savefig(file, dpi=80)
