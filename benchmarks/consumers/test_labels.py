"""Each label format, read by its own consumer, gives the values of Handloom's tables."""

import importlib
from pathlib import Path
from typing import Any

import datumaro
import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from product import KEYPOINTS, Session, Table, handloom


def assert_close(actual: Table, expected: Table, tolerance: float) -> None:
    assert actual.keys() == expected.keys()
    np.testing.assert_allclose([actual[key] for key in expected], list(expected.values()), atol=tolerance, rtol=0)


def picture(stem: str) -> tuple[str, str]:
    camera, frame = Path(stem).stem.rsplit("_", 1)
    return str(int(frame)), camera


def keypoints(session: Session) -> Table:
    return {key: pixel for key, pixel in session.table("keypoints2d", "x,y").items() if key[3] != "palm"}


def test_pycocotools(session: Session) -> None:
    coco = COCO(str(session.export("coco", "coco.json")))
    boxes: Table = {}
    points: Table = {}
    for annotation in coco.anns.values():
        category = coco.cats[annotation["category_id"]]
        key = (*picture(coco.imgs[annotation["image_id"]]["file_name"]), category["name"].removesuffix("_hand"))
        x, y, width, height = annotation["bbox"]
        boxes[key] = [x, y, x + width, y + height]
        for name, (*pixel, seen) in zip(
            category["keypoints"], np.reshape(annotation["keypoints"], (-1, 3)), strict=True
        ):
            if seen:
                points[(*key, name)] = pixel
    assert_close(boxes, session.boxes(), 0.02)
    assert_close(points, keypoints(session), 0.001)
    for kind in ("bbox", "keypoints"):
        scoring = COCOeval(coco, coco.loadRes([{**it, "score": 1} for it in coco.anns.values()]), kind)
        scoring.params.kpt_oks_sigmas = np.full(len(KEYPOINTS), 0.03)
        scoring.evaluate()
        scoring.accumulate()
        scoring.summarize()
        assert scoring.stats[0] == pytest.approx(1)


def boxes_of(dataset: Any) -> list[tuple[Any, str, list[float]]]:
    labels = dataset.categories()[datumaro.AnnotationType.label]
    return [
        (item, labels[shape.label].name.removesuffix("_hand"), list(shape.points))
        for item in dataset
        for shape in item.annotations
        if shape.type == datumaro.AnnotationType.bbox and not shape.attributes.get("outside")
    ]


@pytest.mark.parametrize(
    ("form", "reader", "options"),
    [("coco", "coco_person_keypoints", ["--images"]), ("voc", "voc_detection", []), ("yolo", "yolo", [])],
)
def test_datumaro_image_sets(session: Session, form: str, reader: str, options: list[str]) -> None:
    dataset = datumaro.Dataset.import_from(str(session.export(form, form, "--split", *options)), reader)
    assert set(dataset.subsets()) == {"train", "val"}
    assert all(item.media.data.shape[:2] == (480, 640) for item in dataset)
    expected = session.boxes()
    if form == "voc":
        # The first and last pixel, counted from 1; Datumaro passes them on as they are.
        expected = {key: [*(np.floor(box[:2]) + 1), *np.ceil(box[2:])] for key, box in expected.items()}
    found: Table = {(*picture(item.id), hand): box for item, hand, box in boxes_of(dataset)}
    assert_close(found, expected, 1 if form == "voc" else 0.02)


def test_datumaro_mot(session: Session) -> None:
    found: Table = {}
    for sequence in session.export("mot", "mot", "--images").glob("cam*"):
        for item, hand, box in boxes_of(datumaro.Dataset.import_from(str(sequence), "mot_seq")):
            assert item.media.data.shape[:2] == (480, 640)
            found[(str(int(item.id) - 1), sequence.name, hand)] = [value - 1 for value in box]
    assert_close(found, session.boxes(), 0.02)


def test_datumaro_cvat(session: Session) -> None:
    found: Table = {
        (str(item.attributes["frame"]), file.stem, hand): box
        for file in session.export("cvat", "cvat").glob("*.xml")
        for item, hand, box in boxes_of(datumaro.Dataset.import_from(str(file), "cvat"))
    }
    assert_close(found, session.boxes(), 0.02)


@pytest.mark.parametrize(("form", "writer"), [("coco", "coco_instances"), ("cvat", "cvat")])
def test_what_datumaro_writes_is_imported(session: Session, tmp_path: Path, form: str, writer: str) -> None:
    dataset = datumaro.Dataset.import_from(str(session.export("voc", "voc", "--split")), "voc_detection")
    dataset.export(str(tmp_path / "theirs"), writer)
    imported = Session(tmp_path / "imported.handloom")
    imported.file.write_bytes(session.file.read_bytes())
    handloom("import", imported.file, "--format", form, "--from", tmp_path / "theirs", "--no-track")
    assert_close(imported.boxes(), {(*picture(item.id), hand): box for item, hand, box in boxes_of(dataset)}, 0.02)


@pytest.mark.parametrize(("form", "task"), [("yolo", "detect"), ("yolo-pose", "pose")])
def test_ultralytics(session: Session, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, form: str, task: str) -> None:
    monkeypatch.setenv("YOLO_CONFIG_DIR", str(tmp_path))
    loader = pytest.importorskip("ultralytics.data.dataset")
    checks = importlib.import_module("ultralytics.data.utils")
    monkeypatch.setattr(checks, "check_font", lambda name: None)  # It would download one.
    data = checks.check_det_dataset(str(session.export(form, form, "--split") / "data.yaml"), autodownload=False)
    boxes: Table = {}
    points: Table = {}
    for subset in ("train", "val"):
        dataset = loader.YOLODataset(img_path=data[subset], data=data, task=task, augment=False)
        assert dataset[0]["img"].shape[-1] == 640
        for label in dataset.labels:
            size = np.array(label["shape"][::-1])
            for i, box in enumerate(label["bboxes"]):
                key = (*picture(label["im_file"]), data["names"][int(label["cls"][i, 0])].removesuffix("_hand"))
                boxes[key] = [*((box[:2] - box[2:] / 2) * size), *((box[:2] + box[2:] / 2) * size)]
                if task == "pose":
                    named = zip(KEYPOINTS, label["keypoints"][i], strict=True)
                    points |= {(*key, name): list(point[:2] * size - 0.5) for name, point in named if point[2]}
    assert_close(boxes, session.boxes(), 0.02)
    assert_close(points, keypoints(session) if task == "pose" else {}, 0.02)
