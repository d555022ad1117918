"""Times a launch of the window, until a camera's picture is on a virtual screen. Needs Xvfb.

Usage: launch.py [SESSION]; without one, the window shows the sample.
"""

import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HANDLOOM = Path(__file__).resolve().parents[1] / "handloom"
WIDTH, HEIGHT = 1600, 1000
REPEATS = 5

# A row across the upper cameras has this many levels once it shows a picture; text and panels have far fewer.
ROW = 250
LEVELS = 64


def launch(arguments: list[str], display: str, screen: mmap.mmap) -> float:
    first = len(screen) - 4 * WIDTH * (HEIGHT - ROW)
    start = time.perf_counter()
    with subprocess.Popen([HANDLOOM, *arguments], env=os.environ | {"DISPLAY": display}) as window:
        while len(set(screen[first : first + 2 * WIDTH : 4])) < LEVELS:
            if window.poll() is not None:
                sys.exit("the window closed before it showed a picture")
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        window.kill()
    time.sleep(1)
    return seconds


def main(arguments: list[str]) -> None:
    subprocess.run([HANDLOOM, "--version"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                display = ":" + server.stdout.readline().strip()
                with Path(folder, "Xvfb_screen0").open("rb") as file:
                    screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                seconds = [launch(arguments, display, screen) for _ in range(REPEATS)]
            finally:
                server.terminate()
    print(f"{statistics.median(seconds):.1f} s (from {min(seconds):.1f} to {max(seconds):.1f})")


if __name__ == "__main__":
    main(["open", *sys.argv[1:]] if sys.argv[1:] else [])
