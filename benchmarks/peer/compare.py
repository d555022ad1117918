"""Times Handloom and the MediaPipe peer as whole processes on one recording, and scores both against its truth.

Usage: compare.py RECORDING [FRAMES], for a folder of videos with calibration.toml and truth.csv. A short recording is
played over and over, without coding it again, until it has FRAMES frames, or 1,000. Needs ffmpeg and requirements.txt.
"""

import csv
import math
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

HERE = Path(__file__).resolve().parent
HANDLOOM = HERE.parents[1] / "handloom"
LEAST_FRAMES = 1000
REPEATS = 3
VARIANTS = [
    ["--preset", "accurate"],
    ["--preset", "live"],
    ["--models", "megatrack"],
    ["--models", "megatrack", "--preset", "live"],
]

type Table = dict[tuple[int, str, str], list[float]]


def run(*command: str | Path) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stderr)
    return time.perf_counter() - start


def read_table(path: Path) -> Table:
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return {(int(row["frame"]), row["hand"], row["keypoint"]): [float(row[axis]) for axis in "xyz"] for row in rows}


def lengthen(source: Path, target: Path, least_frames: int) -> tuple[int, Table]:
    """Writes the repeated recording, and returns its frame count and truth."""
    videos = sorted(source.glob("*.mp4"))
    frames = int(cv2.VideoCapture(str(videos[0])).get(cv2.CAP_PROP_FRAME_COUNT))
    plays = math.ceil(least_frames / frames)
    target.mkdir()
    shutil.copy(source / "calibration.toml", target)
    for video in videos:
        run("ffmpeg", "-stream_loop", str(plays - 1), "-i", video, "-c", "copy", target / video.name)
    truth = read_table(source / "truth.csv")
    return frames * plays, {
        (frame + play * frames, hand, name): point
        for (frame, hand, name), point in truth.items()
        for play in range(plays)
    }


def main(source: Path, least_frames: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        recording = work / "recording"
        frames, truth = lengthen(source, recording, least_frames)
        run(HANDLOOM, "info", recording)
        names = ["MediaPipe", *(" ".join(options) for options in VARIANTS)]
        seconds: list[list[float]] = [[] for _ in names]
        # In turn, so that a slow spell of the machine meets all alike.
        for repeat in range(REPEATS):
            seconds[0].append(run(sys.executable, HERE / "mediapipe_peer.py", recording, work / "0.csv"))
            for i, options in enumerate(VARIANTS, 1):
                out = work / f"{i}-{repeat}"
                seconds[i].append(run(HANDLOOM, "batch", recording, "--out", out, *options))
                (out / "recording.keypoints3d.csv").replace(work / f"{i}.csv")
        print(f"{frames} frames, median of {REPEATS} runs\n")
        print("| Tracker | Frames/s | Against MediaPipe | Tracked | Mean error |\n|---|---|---|---|---|")
        for i, name in enumerate(names):
            found = read_table(work / f"{i}.csv")
            errors = [math.dist(point, found[key]) for key, point in truth.items() if key in found]
            taken = statistics.median(seconds[i])
            print(
                f"| {name} | {frames / taken:.1f} | {statistics.median(seconds[0]) / taken:.1f}x"
                f" | {len(errors) / len(truth):.1%} | {statistics.fmean(errors):.1f} mm |"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else LEAST_FRAMES)
