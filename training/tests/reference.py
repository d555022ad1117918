"""For Java's TrainedPackTest: fine-tunes a pack for a few steps, and notes what PyTorch makes of one sample."""

import json
import sys
from pathlib import Path

import torch

from handloom_training import cli, samples
from handloom_training.detnet_task import DetNetTask
from handloom_training.keynet_task import KeyNetTask, mispredict, reframe
from handloom_training.task import Task


def note(task: Task, pack: Path, *inputs: torch.Tensor) -> dict[str, list[list[float]]]:
    weights = torch.load(pack / "training" / f"{task.name}.pt", "cpu")["weights"]
    # Packs hold their matrices in 16 bits.
    task.network.load_state_dict({name: w.half() if w.ndim > 1 else w for name, w in weights.items()})
    outputs = task.network.eval()(*inputs)
    return {"inputs": [t.flatten().tolist() for t in inputs], "outputs": [t.flatten().tolist() for t in outputs]}


def main(dataset: Path, pack: Path, base: Path) -> None:
    assert cli.main([str(dataset), "--out", str(pack), "--from", str(base), "--minutes", "0.02"]) == 0
    crops, keypoints, _ = reframe(samples.read(next(dataset.glob("train/rendered-*"))), 0)
    scenes = samples.read(next(dataset.glob("train/scenes-*")))["image"]
    reference = {
        "keynet": note(KeyNetTask(), pack, crops[:1], mispredict(keypoints)[:1].flatten(1)),
        "detnet": note(DetNetTask(), pack, scenes[:1, None] / 255),
    }
    (pack / "reference.json").write_text(json.dumps(reference))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
