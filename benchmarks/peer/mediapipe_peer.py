"""The peer: MediaPipe Hands on each camera in parallel, looking for two hands, then triangulation.

Usage: mediapipe_peer.py RECORDING OUT.csv, for a folder of videos with an anipose calibration.toml.
"""

import csv
import sys
import tomllib
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
KEYPOINTS = ["wrist", "thumb_cmc", "thumb_mcp", "thumb_ip", "thumb_tip"] + [
    f"{finger}_{joint}" for finger in ("index", "middle", "ring", "pinky") for joint in ("mcp", "pip", "dip", "tip")
]

# MediaPipe names the hands as in a mirror.
SIDES = {"Left": "right", "Right": "left"}


def track_camera(video: Path, camera: dict[str, Any]) -> list[dict[str, Array]]:
    """For each frame and side, the 21 keypoints on the normalised image plane."""
    from mediapipe.python.solutions.hands import Hands

    frames = []
    capture = cv2.VideoCapture(str(video))
    with Hands(max_num_hands=2, model_complexity=1) as hands:
        while (read := capture.read())[0]:
            result = hands.process(cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB))
            found: dict[str, Array] = {}
            for marks, side in zip(result.multi_hand_landmarks or [], result.multi_handedness or [], strict=True):
                pixels = np.array([[[mark.x, mark.y]] for mark in marks.landmark]) * camera["size"] - 0.5
                points = cv2.undistortPoints(pixels, np.array(camera["matrix"]), np.array(camera["distortions"]))
                found.setdefault(SIDES[side.classification[0].label], np.asarray(points, np.float64)[:, 0])
            frames.append(found)
    return frames


def triangulate(sights: list[tuple[Array, Array]]) -> Array:
    """The direct linear transform of each keypoint, from pairs of a camera's 3x4 pose and its points."""
    rows = [points[:, [axis]] * pose[2] - pose[axis] for pose, points in sights for axis in (0, 1)]
    solution = np.linalg.svd(np.stack(rows, axis=1))[2][:, -1]
    return np.asarray(solution[:, :3] / solution[:, 3:])


def main(recording: Path, out: Path) -> None:
    entries = tomllib.loads((recording / "calibration.toml").read_text(encoding="utf-8")).values()
    cameras = [entry for entry in entries if "matrix" in entry]
    poses = [np.c_[cv2.Rodrigues(np.array(camera["rotation"]))[0], camera["translation"]] for camera in cameras]
    with Pool(len(cameras)) as pool:
        tracks = pool.starmap(track_camera, [(recording / f"{camera['name']}.mp4", camera) for camera in cameras])
    with out.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["frame", "hand", "keypoint", "x", "y", "z"])
        for frame, views in enumerate(zip(*tracks, strict=False)):
            for side in SIDES.values():
                sights = [(pose, view[side]) for pose, view in zip(poses, views, strict=True) if side in view]
                if len(sights) > 1:
                    points = triangulate(sights).round(2)
                    table.writerows([frame, side, name, *point] for name, point in zip(KEYPOINTS, points, strict=True))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
