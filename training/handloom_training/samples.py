"""Reads the folders that `handloom dataset` writes."""

import json
import random
from pathlib import Path

import numpy as np
import torch

from . import BadInputError
from .task import Batch

VERSION = 1

# Rendered samples come by the million, the others by the thousand.
RENDERED = ("rendered", "scenes")


def check_dataset(folder: Path) -> None:
    file = folder / "dataset.json"
    try:
        version = json.loads(file.read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise BadInputError(f"{file}: missing or damaged; make the folder with `handloom dataset`") from error
    if version != VERSION:
        raise BadInputError(f"{file}: has version {version}, but this program reads version {VERSION}")


def read(file: Path) -> Batch:
    try:
        records = np.load(file)
        return {field: torch.from_numpy(records[field].copy()) for field in records.dtype.names}
    except (OSError, ValueError, EOFError, TypeError) as error:
        raise BadInputError(f"{file}: is cut off, or not a file of samples") from error


class Pool:
    """The samples of one source, held on the device. If they do not all fit, files take turns."""

    def __init__(self, folder: Path, source: str, device: torch.device) -> None:
        self.folder, self.source, self.device = folder, source, device
        self.loaded: set[Path] = set()
        self.fields: Batch = {}
        self.written = 0
        self.capacity = 0
        self.size = torch.zeros((), device=device)
        self.refresh()

    def refresh(self) -> None:
        """Takes in files that have appeared since, so that training need not wait for rendering to end."""
        waiting = sorted(set(self.folder.glob(f"{self.source}-*.npy")) - self.loaded)
        if not waiting and self.written > self.capacity:
            waiting = list(self.loaded)
        random.shuffle(waiting)
        for file in waiting:
            self.loaded.add(file)
            self.add(read(file))
            if self.written > self.capacity:
                break

    def add(self, samples: Batch) -> None:
        if not self.fields:
            memory = 0.25 * torch.cuda.mem_get_info()[1] if self.device.type == "cuda" else 4e9
            plentiful = self.source in RENDERED and self.folder.name == "train"
            self.capacity = int(memory / (1 if plentiful else 10) / samples["image"].shape[1:].numel())
            self.fields = {
                name: torch.empty(self.capacity, *values.shape[1:], dtype=values.dtype, device=self.device)
                for name, values in samples.items()
            }
        count = len(samples["image"])
        places = (self.written + torch.arange(count, device=self.device)) % self.capacity
        for name, values in samples.items():
            self.fields[name][places] = values.to(self.device)
        self.written += count
        self.size.fill_(min(self.written, self.capacity))

    def draw(self, count: int) -> Batch:
        """Random samples, with a field `photos` that is 1 for those from photos."""
        places = (torch.rand(count, device=self.device) * (self.size - 0.5)).long()
        batch = {name: values[places] for name, values in self.fields.items()}
        return batch | {"photos": torch.full((count,), float(self.source == "photos"), device=self.device)}


class Mixture:
    """Batches with a fixed share of each source that has samples."""

    def __init__(self, folder: Path, weights: dict[str, float], device: torch.device) -> None:
        self.pools = [pool for source in weights if (pool := Pool(folder, source, device)).written]
        total = sum(weights[pool.source] for pool in self.pools)
        self.shares = [weights[pool.source] / total for pool in self.pools]

    def draw(self, count: int) -> Batch:
        parts = [pool.draw(max(1, round(share * count))) for pool, share in zip(self.pools, self.shares, strict=True)]
        return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
