"""The `handloom-train` command."""

import argparse
import math
import sys
from pathlib import Path

from . import BadInputError, pack
from .detnet_task import DetNetTask
from .keynet_task import ABLATIONS, KeyNetTask
from .loop import Plan, train
from .quantise import quantise
from .samples import check_dataset
from .task import Task

RATE_FROM_SCRATCH = 4e-3
RATE_FOR_FINE_TUNING = 3e-4
TIME_SHARES = {"keynet": 0.7, "detnet": 0.3}


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(
        "handloom-train", description="Trains DetNet and KeyNet and writes a model pack. Run it again to resume."
    )
    options.add_argument("dataset", type=Path, help="a folder that `handloom dataset` made")
    options.add_argument("--out", type=Path, required=True, metavar="PACK", help="the pack's folder")
    options.add_argument("--from", dest="base", type=Path, metavar="PACK", help="a pack to fine-tune")
    options.add_argument("--minutes", type=positive, default=10, help="in all, earlier runs included (default: 10)")
    options.add_argument("--only", choices=TIME_SHARES, help="train one network, and take the other from --from")
    options.add_argument("--rate", type=positive, help="the peak learning rate (default: 0.004; with --from, 0.0003)")
    options.add_argument("--ablation", choices=ABLATIONS, help="train the paper's KeyNet-S or KeyNet-N")
    return options


def run(arguments: argparse.Namespace) -> None:
    check_dataset(arguments.dataset)
    out: Path = arguments.out
    progress = out / "training"
    if (out / "manifest.json").exists() and not progress.is_dir():
        raise BadInputError(f"{out}: already holds a pack; to fine-tune it, name it with --from and choose a new --out")
    tasks: list[Task] = [KeyNetTask(arguments.ablation), DetNetTask()]
    if arguments.base:
        for task in tasks:
            pack.load(task, arguments.base)
            # The first two layers only find edges, and their large maps take a third of a CPU's time to train.
            for layer in ("fine.0", "fine.1"):
                task.network.get_submodule(layer).requires_grad_(False)
    try:
        progress.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{out}: cannot be written ({error.strerror})") from error
    rate = arguments.rate or (RATE_FOR_FINE_TUNING if arguments.base else RATE_FROM_SCRATCH)
    for task in tasks:
        if arguments.only in (None, task.name):
            seconds = 60 * arguments.minutes * (1 if arguments.only else TIME_SHARES[task.name])
            train(task, Plan(arguments.dataset, progress, seconds, rate))
        elif not arguments.base or pack.network_file(out, task).exists():
            continue
        pack.export(task, out)
        # The pack stays usable if this is stopped before the new network has its 8-bit copy.
        pack.write_manifest(tasks, out)
        quantise(task, arguments.dataset, out)
    if pack.write_manifest(tasks, out):
        print(f"Wrote {out}. Track with --models {out}")
    else:
        print(f"Wrote {arguments.only} to {out}. Train the other network to complete the pack.")


def main(arguments: list[str] | None = None) -> int:
    try:
        run(parser().parse_args(arguments))
    except BadInputError as error:
        print(f"handloom-train: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("handloom-train: stopped; the same command resumes", file=sys.stderr)
        return 1
    return 0
