"""Calibrations project as their own programs would, whether Handloom reads them or writes them."""

import json
import os
import pickle
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import pytest
import yaml

from product import HOME, KEYPOINTS, Session, handloom

type Projection = Callable[[Any], Any]


class Camera(NamedTuple):
    name: str
    size: list[int]
    project: Projection
    from_world: Any


def opencv(matrix: Any, distortion: Any, fisheye: bool) -> Projection:
    project = cv2.fisheye.projectPoints if fisheye else cv2.projectPoints
    return lambda points: project(points[:, None], np.zeros(3), np.zeros(3), np.array(matrix), np.array(distortion))[0][
        :, 0
    ]


def pinhole(fx: float, fy: float, cx: float, cy: float) -> Any:
    return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])


def pose(rotation: Any, translation: Any, mm_per_unit: float) -> Any:
    matrix = np.eye(4)
    matrix[:3, :3] = rotation if np.size(rotation) == 9 else cv2.Rodrigues(np.array(rotation))[0]
    matrix[:3, 3] = mm_per_unit * np.ravel(translation)
    return matrix


def kalibr(file: Path) -> list[Camera]:
    chain = yaml.safe_load(file.read_text().replace("%YAML:1.0", ""))
    poses: list[Any] = []
    for entry in chain.values():
        if "T_imu_cam" in entry or "T_cam_imu" in entry:
            poses.append(np.array(entry["T_cam_imu"]) if "T_cam_imu" in entry else np.linalg.inv(entry["T_imu_cam"]))
        else:
            poses.append(np.array(entry["T_cn_cnm1"]) @ poses[-1] if poses else np.eye(4))
    return [
        Camera(
            name,
            it["resolution"],
            opencv(pinhole(*it["intrinsics"]), it["distortion_coeffs"], it["distortion_model"] == "equidistant"),
            pose(at[:3, :3], at[:3, 3], 1000),
        )
        for (name, it), at in zip(chain.items(), poses @ np.linalg.inv(poses[0]), strict=True)
    ]


def anipose(file: Path) -> list[Camera]:
    root = tomllib.loads(file.read_text())
    return [
        Camera(
            it.get("name", f"cam_{key}"),
            it["size"],
            opencv(it["matrix"], it["distortions"], it.get("fisheye", False)),
            pose(it["rotation"], it["translation"], 1000 if "cameras" in root else 1),
        )
        for key, it in root.get("cameras", root).items()
        if "matrix" in it
    ]


def file_storage(file: Path) -> list[Camera]:
    storage = cv2.FileStorage(str(file), cv2.FILE_STORAGE_READ)

    def matrix(name: str) -> Any:
        return storage.getNode(name).mat()

    if storage.getNode("K1").empty():
        return [
            Camera(
                "cam0", [640, 480], opencv(matrix("camera_matrix"), matrix("distortion_coefficients"), False), np.eye(4)
            )
        ]
    poses = [np.eye(4), pose(matrix("R"), matrix("T"), 1000)]
    return [
        Camera(f"cam{i}", [640, 480], opencv(matrix(f"K{i + 1}"), matrix(f"D{i + 1}"), True), poses[i]) for i in (0, 1)
    ]


def basalt_lens(kind: str, k: dict[str, float]) -> Projection:
    """OpenCV lacks the double sphere and EUCM, so these follow Usenko, Demmel and Cremers (2018)."""
    if kind == "kb4":
        return opencv(pinhole(k["fx"], k["fy"], k["cx"], k["cy"]), [k[f"k{i}"] for i in range(1, 5)], True)

    def project(points: Any) -> Any:
        x, y, z = points.T
        if kind == "ds":
            z = z + k["xi"] * np.linalg.norm(points, axis=1)
        depth = k["alpha"] * np.sqrt(k.get("beta", 1) * (x * x + y * y) + z * z) + (1 - k["alpha"]) * z
        return np.stack([k["fx"] * x / depth + k["cx"], k["fy"] * y / depth + k["cy"]], axis=1)

    return project


def basalt(file: Path) -> list[Camera]:
    root = json.loads(file.read_text())["value0"]
    poses = []
    for it in root["T_imu_cam"]:
        axis = np.array([it["qx"], it["qy"], it["qz"]])
        sine = np.linalg.norm(axis)
        poses.append(pose(axis / sine * 2 * np.arctan2(sine, it["qw"]), [it["px"], it["py"], it["pz"]], 1000))
    return [
        Camera(
            f"cam{i}",
            root["resolution"][i],
            basalt_lens(it["camera_type"], it["intrinsics"]),
            np.linalg.inv(poses[i]) @ poses[0],
        )
        for i, it in enumerate(root["intrinsics"])
    ]


READERS = {".yaml": kalibr, ".toml": anipose, ".yml": file_storage, ".xml": file_storage, ".json": basalt}


REAL_DATA = os.environ.get("HANDLOOM_REAL_DATA")
CALIBRATIONS = [
    HOME / "sample-sessions/headset/camchain.yaml",
    *(sorted(Path(REAL_DATA).glob("calibrations/*")) if REAL_DATA else []),
]


@pytest.mark.parametrize("calibration", CALIBRATIONS, ids=lambda file: file.name)
def test_projections_agree_to_a_thousandth_of_a_pixel(calibration: Path, tmp_path: Path) -> None:
    """Frame N holds points spread over camera N's view; the mhp export has their pixels to four decimals."""
    cameras = READERS[calibration.suffix](calibration)
    recording = tmp_path / "recording"
    recording.mkdir()
    (recording / calibration.name).write_bytes(calibration.read_bytes())
    random = np.random.default_rng(1)
    rows = ["frame,hand,keypoint,x,y,z"]
    expected = []
    for index, camera in enumerate(cameras):
        (recording / camera.name).mkdir()
        for frame in range(len(cameras)):
            cv2.imwrite(str(recording / camera.name / f"{frame}.png"), np.zeros(camera.size[::-1], np.uint8))
        points = random.normal(size=(4000, 3)) * 200 + [0, 0, 500]
        slope = np.abs(camera.project(np.array([[0.0, 0, 1], [1e-3, 0, 1]]))[:, 0] @ [-1e3, 1e3])
        # Past the image's edge a distortion polynomial may fold back in, so the angle is limited too.
        points = points[np.arctan2(np.hypot(*points.T[:2]), points[:, 2]) < min(1.3, camera.size[0] / 2 / slope)]
        pixels = camera.project(points)
        points = points[((pixels > 0) & (pixels < np.array(camera.size) - 1)).all(axis=1)][:20]
        expected.append(camera.project(points))
        world = np.c_[points, np.ones(20)] @ np.linalg.inv(camera.from_world).T
        rows += [f"{index},right,{name},{x},{y},{z}" for name, (x, y, z, _) in zip(KEYPOINTS[1:], world, strict=True)]
    (recording / "truth.csv").write_text("\n".join(rows))
    handloom("export", recording, "--format", "mhp", "--out", tmp_path / "mhp")
    for index, pixels in enumerate(expected):
        ours = np.loadtxt(tmp_path / f"mhp/projections_2d/data_1/{index}_jointsCam_{index + 1}.txt", usecols=(1, 2))
        error = np.linalg.norm(pixels[:, None] - ours, axis=2).min(axis=1).max()
        print(f"{calibration.name}, camera {index}: {error:.5f} px")
        assert error < 0.001


def assert_projects_the_tables(session: Session, name: str, project: Projection) -> None:
    points = session.table("keypoints3d", "x,y,z")
    pixels = {key: pixel for key, pixel in session.table("keypoints2d", "x,y").items() if key[1] == name}
    world = np.array([points[frame, hand, keypoint] for frame, _, hand, keypoint in pixels])
    if pixels:
        np.testing.assert_allclose(project(world), list(pixels.values()), atol=0.05, rtol=0)


@pytest.mark.parametrize(("form", "name"), [("kalibr", "camchain.yaml"), ("anipose", "calibration.toml")])
def test_opencv_projects_with_written_calibrations(session: Session, form: str, name: str) -> None:
    file = session.export(form, name)
    cameras = READERS[file.suffix](file)
    assert [camera.name for camera in cameras] == ["cam0", "cam1", "cam2", "cam3"]
    for camera in cameras:
        assert_projects_the_tables(session, camera.name, in_world(camera))


def in_world(camera: Camera) -> Projection:
    return lambda points: camera.project(points @ camera.from_world[:3, :3].T + camera.from_world[:3, 3])


def test_aniposelib(session: Session) -> None:
    group = pytest.importorskip("aniposelib.cameras").CameraGroup.load(
        str(session.export("anipose", "calibration.toml"))
    )
    assert group.get_names() == ["cam0", "cam1", "cam2", "cam3"]
    for index, name in enumerate(group.get_names()):
        assert_projects_the_tables(session, name, view_of(group, index))


def view_of(group: Any, index: int) -> Projection:
    return lambda points: group.project(points)[index]


def test_numpy_reads_the_mhp_layout(session: Session) -> None:
    out = session.export("mhp", "mhp", "--undistort", "--frames", "0-2")
    views = sorted(out.glob("projections_2d/*/*.txt"))
    assert views
    for view in views:
        sequence, (frame, _, number) = view.parent.name, view.stem.split("_")
        folder = out / "calibrations" / sequence
        turn, shift = (
            pickle.loads((folder / f"webcam_{number}/{name}.pkl").read_bytes(), encoding="latin1")
            for name in ("rvec", "tvec")
        )
        joints = np.loadtxt(out / f"annotated_frames/{sequence}/{frame}_joints.txt", usecols=(1, 2, 3))[:21]
        camera = anipose(folder / "calibration.toml")[int(number) - 1]._replace(from_world=pose(turn, shift, 1))
        np.testing.assert_allclose(in_world(camera)(joints), np.loadtxt(view, usecols=(1, 2)), atol=0.01, rtol=1e-4)
