import os

import cv2
import pytest

from product import HOME, Session, handloom

FRAMES = 15

# Otherwise Ultralytics goes online for updates and to send usage statistics.
os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")


@pytest.fixture(scope="session")
def session(tmp_path_factory: pytest.TempPathFactory) -> Session:
    """The start of the sample, tracked."""
    sample = HOME / "sample-sessions" / "headset"
    recording = tmp_path_factory.mktemp("recording")
    for video in sample.glob("*.mp4"):
        (recording / video.stem).mkdir()
        capture = cv2.VideoCapture(str(video))
        for frame in range(FRAMES):
            cv2.imwrite(str(recording / video.stem / f"{frame}.png"), capture.read()[1])
    file = tmp_path_factory.mktemp("exports") / "sample.handloom"
    box = (sample / "first-box.txt").read_text().split()[0]
    handloom("track", recording, "--calibration", sample / "camchain.yaml", "--session", file, "--box", box)
    tracked = Session(file)
    assert len(tracked.boxes()) >= 2 * FRAMES
    return tracked
