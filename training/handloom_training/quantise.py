"""A copy of a network with its trunk in 8-bit integers, which is what the tracker runs."""

import logging
import tempfile
from contextlib import redirect_stdout
from itertools import takewhile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from numpy.typing import NDArray
from onnxruntime import quantization

from . import pack
from .samples import Mixture
from .task import Task

SAMPLES = 64


class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    """The inputs from which each layer's range is measured."""

    def __init__(self, task: Task, mixture: Mixture) -> None:
        example = {name: value.numpy() for name, value in task.example().items()}
        self.inputs = (example | {"image": image[None].numpy()} for image in task.images(mixture.draw(SAMPLES)))

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self.inputs, None)


def trunk(graph: onnx.GraphProto) -> list[str]:
    """The unbroken run of layers after the first, which has one input channel and gains nothing."""
    second = [i for i, node in enumerate(graph.node) if node.op_type == "Conv"][1]
    return [node.name for node in takewhile(lambda node: node.op_type in ("Conv", "Relu", "Add"), graph.node[second:])]


def free_batch(graph: onnx.GraphProto) -> None:
    """Lets a run take any number of samples. The exporter's own way adds layers that work out every shape anew."""
    shapes = {node.input[1] for node in graph.node if node.op_type == "Reshape"}
    for tensor in graph.initializer:
        if tensor.name in shapes:
            shape = onnx.numpy_helper.to_array(tensor)
            if shape.min() > 0:
                tensor.CopyFrom(onnx.numpy_helper.from_array(np.array([-1, *shape[1:]], np.int64), tensor.name))
    for value in (*graph.input, *graph.output):
        value.type.tensor_type.shape.dim[0].dim_param = "samples"


def quantise(task: Task, dataset: Path, folder: Path) -> None:
    """Writes nothing if the data set has no samples for the network."""
    mixture = Mixture(dataset / "train", task.sources, torch.device("cpu"))
    if not mixture.pools:
        return
    logging.getLogger().setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(None):
        fused, rounded = Path(scratch, "fused.onnx"), Path(scratch, "rounded.onnx")
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(fused)
        onnxruntime.InferenceSession(pack.network_file(folder, task), options)
        quantization.quantize_static(
            fused,
            rounded,
            Samples(task, mixture),
            nodes_to_quantize=trunk(onnx.load(fused).graph),
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            # Without VNNI, pairs of products are summed in 16 bits, which weights of 8 bits could overflow.
            reduce_range=True,
            # The rarest values may clip, which leaves finer steps for the rest.
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": 99.99},
        )
        model = onnx.load(rounded)
        free_batch(model.graph)
        pack.save(model, pack.quick_file(folder, task))
