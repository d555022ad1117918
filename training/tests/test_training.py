import shutil
from pathlib import Path

import pytest
import torch

from handloom_training import cli, detnet_task, keynet_task, pack, samples
from handloom_training.keynet_task import KeyNetTask
from handloom_training.loop import Plan, train
from handloom_training.optimiser import Optimiser

DATASET = Path(__file__).parent / "dataset"
SHIPPED = Path(__file__).parents[2] / "models" / "megatrack"


@pytest.fixture(autouse=True)
def seed() -> None:
    torch.manual_seed(1)


def dotted(height: int, width: int, x: int, y: int) -> torch.Tensor:
    """Images that are black but for a dot whose centre lies so far from their corner."""
    images = torch.zeros(64, height, width)
    images[:, y - 2 : y + 2, x - 2 : x + 2] = 1
    return images


def centroids(images: torch.Tensor) -> torch.Tensor:
    weights = images[:, 0] / images.sum((1, 2, 3))[:, None, None]
    return torch.stack(
        [(sums * (torch.arange(sums.shape[1]) + 0.5)).sum(1) for sums in (weights.sum(1), weights.sum(2))], 1
    )


def test_keypoints_move_with_their_crop() -> None:
    batch = {
        "image": 255 * dotted(128, 128, 72, 52),
        "keypoints": torch.tensor([72 / 128, 52 / 128, 0]).expand(64, 21, 3),
    }
    images, keypoints, mirrored = keynet_task.reframe(batch, 1)
    assert mirrored.any()
    assert torch.allclose(centroids(images), 96 * keypoints[:, 0, :2], atol=0.2)


def test_circles_move_with_their_frame_and_a_mirror_swaps_sides() -> None:
    hands = torch.tensor([212, 156, 20, 1, 0, 1, 1]).float().repeat(64, 2, 1)
    hands[:, 1, 3:5] = torch.tensor([0, 1])
    images, moved = detnet_task.reframe(dotted(320, 416, 212, 156)[:, None], hands)
    whole = ((moved[:, 0, :2] - torch.tensor([128, 96])).abs() < torch.tensor([120, 88])).all(1)
    assert whole.sum() > 20
    assert torch.allclose(centroids(images)[whole], moved[whole, 0, :2], atol=0.2)
    assert torch.equal(torch.linalg.det(moved[:, :, 3:5]) > 0, moved[:, 0, 5] == 1)


def test_steps_lower_the_error() -> None:
    task = KeyNetTask("no-history")
    batch = samples.Pool(DATASET / "train", "rendered", torch.device("cpu")).draw(6)
    optimiser = Optimiser(task.network)
    optimiser.rate.fill_(2e-3)
    errors = []
    for _ in range(25):
        score = task.score(batch, augmented=False)
        optimiser.step(score["loss"])
        errors.append(score["pixels off"].item())
    assert errors[-1] < errors[0] / 2


def test_a_wrong_history_changes_neither_presence_nor_side() -> None:
    task = KeyNetTask()
    pack.load(task, SHIPPED)
    images, keypoints, _ = keynet_task.reframe(samples.read(next(DATASET.glob("train/*.npy"))), 0)
    without, wrong = (task.network.eval()(images, h.flatten(1)) for h in (0 * keypoints, 1 - keypoints))
    assert torch.equal(without.presence, wrong.presence) and torch.equal(without.leftness, wrong.leftness)
    assert keynet_task.distance(wrong.keypoints, keypoints).mean() < 0.1


def test_training_resumes_where_it_stopped(tmp_path: Path) -> None:
    train(KeyNetTask(), Plan(DATASET, tmp_path, 0.001, 1e-3))
    first = torch.load(tmp_path / "keynet.pt")
    resumed = KeyNetTask()
    train(resumed, Plan(DATASET, tmp_path, first["curve"][-1]["seconds"] + 0.001, 0))
    assert [point["steps"] for point in torch.load(tmp_path / "keynet.pt")["curve"]] == [1, 2]
    assert torch.equal(resumed.network.locate.weight, first["weights"]["locate.weight"])
    assert (tmp_path / "keynet.png").exists()


def test_bad_input_gets_one_line(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    cut = shutil.copytree(DATASET, tmp_path / "cut")
    (cut / "train" / "rendered-cut.npy").write_bytes(next(DATASET.glob("train/*.npy")).read_bytes()[:999])
    out = tmp_path / "out"
    for arguments, cause in [
        ([tmp_path, "--out", out], "dataset.json"),
        ([cut, "--out", out], "rendered-cut.npy"),
        ([DATASET, "--out", out, "--only", "detnet"], "no samples"),
        ([DATASET, "--out", out, "--from", tmp_path], "keynet.onnx"),
        ([DATASET, "--out", shutil.copytree(SHIPPED, tmp_path / "pack")], "already holds a pack"),
    ]:
        assert cli.main([str(argument) for argument in arguments]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
