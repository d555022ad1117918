"""Model packs. The ONNX files keep their layers' names, so they are all that fine-tuning needs."""

import json
import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxscript.optimizer import remove_unused_nodes

from . import BadInputError
from .task import Task

HALF = ".half"


def network_file(pack: Path, task: Task) -> Path:
    return pack / f"{task.name}.onnx"


def quick_file(pack: Path, task: Task) -> Path:
    return pack / f"{task.name}-int8.onnx"


def export(task: Task, pack: Path) -> None:
    network = task.network.cpu().eval().to(memory_format=torch.contiguous_format)
    example = task.example()
    inputs = tuple(example.values())
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            inputs,
            input_names=list(example),
            output_names=network(*inputs)._fields,
            opset_version=18,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    drop_zero_biases(model)
    quick_file(pack, task).unlink(missing_ok=True)
    save(model, network_file(pack, task))


def save(model: onnx.ModelProto, file: Path) -> None:
    # The exporter notes the source file of every node, which would tell of the trainer's machine.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output):
        del part.metadata_props[:]
    del model.graph.value_info[:]
    halve(model.graph)
    partial = file.with_suffix(".part")
    partial.write_bytes(model.SerializeToString())
    partial.replace(file)


def drop_zero_biases(model: onnx.ModelProto) -> None:
    """The exporter computes one for each convolution that has none, which keeps ONNX Runtime from fusing layers."""
    stored = {tensor.name for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "Conv" and node.input[-1] not in stored:
            del node.input[2:]
    remove_unused_nodes(model)


def halve(graph: onnx.GraphProto) -> None:
    """Stores the large weights in 16 bits; ONNX Runtime widens them once, as it loads."""
    for tensor in graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.ndim > 1 and values.dtype == np.float32 and tensor.name.endswith("weight"):
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), name + HALF))
            graph.node.insert(0, onnx.helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))


def load(task: Task, pack: Path) -> None:
    file = network_file(pack, task)
    try:
        tensors = onnx.load(file, load_external_data=False).graph.initializer
        stored = {t.name.removesuffix(HALF): t for t in tensors if t.data_location == onnx.TensorProto.DEFAULT}
        names = [name for name in task.network.state_dict() if not name.endswith("num_batches_tracked")]
        weights = {name: torch.tensor(numpy_helper.to_array(stored[name])) for name in names}
        task.network.load_state_dict(weights, strict=False)
    except Exception as error:
        raise BadInputError(f"{file}: missing, or not a {task.name} that this program wrote") from error


def write_manifest(tasks: list[Task], pack: Path) -> bool:
    """False, with nothing written, while a network is missing."""
    if not all(network_file(pack, task).exists() for task in tasks):
        return False
    roles = {task.role: {"kind": task.name, "file": network_file(pack, task).name} for task in tasks}
    for task in tasks:
        if quick_file(pack, task).exists():
            roles[task.role]["quickFile"] = quick_file(pack, task).name
    (pack / "manifest.json").write_text(json.dumps({"version": 1} | roles, indent=2) + "\n")
    return True
