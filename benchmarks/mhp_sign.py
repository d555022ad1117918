"""Checks calibrations of MHP against its own pictures, without the hand.

Three of its cameras see a printed sign on the desk. Under a true calibration, the rays through
matching points of that sign meet. Usage: mhp_sign.py RECORDING CALIBRATION.toml...
"""

import itertools
import sys
import tomllib
from pathlib import Path
from typing import Any

import cv2
import numpy as np

FRAME = 20
# From pixels of a view from above to the desk, in the data set's millimetres.
DESK = np.array([[2 / 3, 0, -250], [0, 0, -35], [0, 2 / 3, -250]])
SIGN_ROWS = 320


def cameras(file: Path) -> list[dict[str, Any]]:
    """The first three, each with its rotation as a matrix."""
    tables = tomllib.loads(file.read_text())
    found = [{key: np.array(value) for key, value in tables[f"cam_{i}"].items()} for i in range(3)]
    return [camera | {"rotation": cv2.Rodrigues(camera["rotation"])[0]} for camera in found]


def features(video: Path, camera: dict[str, Any]) -> tuple[Any, Any, Any]:
    """SIFT places in the view from above, their descriptors, and their rays in the camera."""
    capture = cv2.VideoCapture(str(video))
    picture = [capture.read()[1] for _ in range(FRAME + 1)][-1]
    to_ray = camera["rotation"] @ DESK + np.outer(camera["translation"], [0, 0, 1])
    above = cv2.warpPerspective(
        cv2.undistort(picture, camera["matrix"], camera["distortions"]),
        camera["matrix"] @ to_ray,
        (750, SIGN_ROWS),
        flags=cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC,
    )
    points, descriptors = cv2.SIFT.create(contrastThreshold=0.01).detectAndCompute(above, None)
    places = np.array([point.pt for point in points])
    rays = np.c_[places, np.ones(len(places))] @ to_ray.T
    return places, descriptors, rays / rays[:, 2:]


def matched_rays(one: tuple[Any, Any, Any], other: tuple[Any, Any, Any]) -> tuple[Any, Any]:
    """The matches that lie on one plane."""
    pairs = cv2.BFMatcher().knnMatch(one[1], other[1], k=2)
    a, b = np.array([(m.queryIdx, m.trainIdx) for m, n in pairs if m.distance < 0.85 * n.distance]).T
    flat = cv2.findHomography(one[0][a], other[0][b], cv2.RANSAC, 2)[1][:, 0] > 0
    return one[2][a[flat]], other[2][b[flat]]


def miss_px(one: dict[str, Any], other: dict[str, Any], rays: tuple[Any, Any]) -> float:
    """The median distance of the second camera's points from the first one's epipolar lines."""
    turn = other["rotation"] @ one["rotation"].T
    lines = np.cross(other["translation"] - turn @ one["translation"], rays[0] @ turn.T)
    distances = np.abs((lines * rays[1]).sum(axis=1)) / np.linalg.norm(lines[:, :2], axis=1)
    return float(np.median(distances) * other["matrix"][0, 0])


def main() -> None:
    """Prints a line for the data set's calibration and for each given one."""
    recording = Path(sys.argv[1])
    own = recording / "calibration.toml"
    seen = [features(recording / f"cam{i}.mp4", camera) for i, camera in enumerate(cameras(own))]
    rays = {(a, b): matched_rays(seen[a], seen[b]) for a, b in itertools.combinations(range(3), 2)}
    for file in [own, *map(Path, sys.argv[2:])]:
        rig = cameras(file)
        print(file, *(f"cam{a}-cam{b} {miss_px(rig[a], rig[b], rays[a, b]):.1f} px" for a, b in rays))


if __name__ == "__main__":
    main()
