"""Trains one network for a set time, in a way that can be stopped and resumed."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm

from . import BadInputError
from .curves import Point, plot
from .optimiser import Optimiser
from .samples import Mixture
from .task import Task

CPU_BATCH_DIVISOR = 8
CHECKS = 12
LONGEST_UNSAVED_SECONDS = 300


@dataclass(frozen=True)
class Plan:
    dataset: Path
    progress: Path  # the folder for checkpoints and curves
    seconds: float
    rate: float


def rate_share(done: float) -> float:
    """A short warm-up, a plateau, and a long straight fall."""
    return min(0.05 + done / 0.03, 1.0, 0.01 + (1 - done) / 0.7)


def replayed(step: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """Records a step's GPU work once. The networks are so small that launching it from Python takes longer."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        loss = step()

    def replay() -> Tensor:
        for _ in range(20):
            graph.replay()
        return loss

    return replay


@torch.no_grad()
def validate(task: Task, held_out: Mixture, count: int) -> dict[str, dict[str, float]]:
    """For each figure, its value on each source."""
    task.network.eval()
    figures: dict[str, dict[str, float]] = {}
    for pool in held_out.pools:
        scores = [task.score(pool.draw(count), augmented=False) for _ in range(4)]
        for name in scores[0]:
            figures.setdefault(name, {})[pool.source] = round(sum(float(score[name]) for score in scores) / 4, 4)
    task.network.train()
    return figures


def train(task: Task, plan: Plan) -> None:
    """Goes on from the checkpoint, if there is one, until the network has had the plan's time in all."""
    on_gpu = torch.cuda.is_available()
    device = torch.device("cuda" if on_gpu else "cpu")
    torch.backends.cudnn.benchmark = True
    samples = Mixture(plan.dataset / "train", task.sources, device)
    if not samples.pools:
        raise BadInputError(f"{plan.dataset}: has no samples for {task.name}")
    held_out = Mixture(plan.dataset / "validation", task.sources, device)
    network = task.network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    checkpoint = plan.progress / f"{task.name}.pt"
    curve: list[Point] = []
    if checkpoint.exists():
        saved = torch.load(checkpoint, device, weights_only=True)
        network.load_state_dict(saved["weights"])
        curve = saved["curve"]
    optimiser = Optimiser(network)
    count = task.gpu_batch if on_gpu else task.gpu_batch // CPU_BATCH_DIVISOR

    def step() -> Tensor:
        loss = task.score(samples.draw(count), augmented=True)["loss"]
        optimiser.step(loss)
        return loss.detach()

    advance = replayed(step) if on_gpu else step
    done = curve[-1]["seconds"] if curve else 0.0
    steps = curve[-1]["steps"] if curve else 0
    started = time.monotonic() - done
    with tqdm(desc=task.name, total=round(plan.seconds), initial=round(done), unit="s", disable=None) as bar:
        while done < plan.seconds:
            next_check = min(plan.seconds, done + min(plan.seconds / CHECKS, LONGEST_UNSAVED_SECONDS))
            losses = []
            while done < next_check:
                optimiser.rate.fill_(plan.rate * rate_share(done / plan.seconds))
                losses.append(float(advance()))
                steps += 20 if on_gpu else 1
                done = time.monotonic() - started
                if len(losses) % 10 == 0:
                    for pool in samples.pools:
                        pool.refresh()
                bar.update(round(min(done, plan.seconds)) - bar.n)
            figures = validate(task, held_out, count)
            figures.setdefault("loss", {})["training"] = round(sum(losses) / len(losses), 4)
            curve.append({"seconds": done, "steps": steps, "figures": figures})
            bar.write(f"{task.name} {done:.0f} s, {steps} steps: {figures}")
            partial = checkpoint.with_suffix(".part")
            torch.save({"weights": network.state_dict(), "curve": curve}, partial)
            partial.replace(checkpoint)
            plot(curve, checkpoint.with_suffix(".png"))
