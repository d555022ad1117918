"""The glTF passes Khronos' validator, and playing it puts every joint where the table says."""

import base64
import json
import subprocess
from typing import Any

import cv2
import numpy as np
import pytest

from product import Session

VALIDATE = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
  .then(report => console.log(JSON.stringify(report)))
"""
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}


@pytest.mark.parametrize("name", ["hands.glb", "hands.gltf"])
def test_khronos_validator(session: Session, name: str) -> None:
    report = json.loads(subprocess.check_output(["node", "-e", VALIDATE, session.export("gltf", name)]))
    assert report["issues"]["messages"] == []
    assert report["info"]["hasSkins"]
    assert report["info"]["animationCount"] == 1


def floats(gltf: Any, index: int) -> Any:
    accessor = gltf["accessors"][index]
    data = base64.b64decode(gltf["buffers"][0]["uri"].split(",")[1])
    offset = gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
    return np.frombuffer(data, "<f4", accessor["count"] * WIDTHS[accessor["type"]], offset).reshape(
        accessor["count"], -1
    )


def test_joints_follow_the_table(session: Session) -> None:
    gltf = json.loads(session.export("gltf", "hands.gltf").read_text())
    animation = gltf["animations"][0]
    tracks = {
        (channel["target"]["node"], channel["target"]["path"]): floats(
            gltf, animation["samplers"][channel["sampler"]]["output"]
        )
        for channel in animation["channels"]
    }
    expected = session.table("keypoints3d", "x,y,z")

    def check(index: int, frame: int, parent: Any) -> int:
        node = gltf["nodes"][index]
        *axis, w = tracks[index, "rotation"][frame].astype(float)
        sine = np.linalg.norm(axis)
        local = np.eye(4)
        local[:3, :3] = cv2.Rodrigues(np.array(axis) * 2 * np.arctan2(sine, w) / max(sine, 1e-12))[0]
        local[:3, 3] = tracks[index, "translation"][frame] if (index, "translation") in tracks else node["translation"]
        world = parent @ local
        np.testing.assert_allclose(1000 * world[:3, 3], expected[(str(frame), *node["name"].split("_", 1))], atol=0.02)
        return 1 + sum(check(child, frame, world) for child in node.get("children", []))

    wrists = [skin["skeleton"] for skin in gltf["skins"]]
    checked = sum(
        check(wrist, frame, np.eye(4))
        for wrist in wrists
        for frame, scale in enumerate(tracks[wrist, "scale"])
        if scale[0]
    )
    assert checked == 16 * len(expected) // 22
