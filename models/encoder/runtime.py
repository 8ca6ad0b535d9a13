"""The encoder as it is served."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from safetensors.numpy import load_file

from models.cache import converted
from models.encoder.pieces import Pieces, Splitter, XlmrSplitter
from models.hub import BASE, PIECES_FILE
from models.int8 import load_encoder
from models.store import ADAPTER, HEADS, Manifest, Task

_BATCH_PIECES = 384


class Backend(Protocol):
    splitter: Splitter

    def run(self, inputs: Sequence[Sequence[int]]) -> np.ndarray:
        """States as batch × piece × width, padded."""


class Int8Encoder:
    def __init__(self, folder: Path, workers: int) -> None:
        model = converted("encoder", folder / ADAPTER)
        self.splitter: Splitter = XlmrSplitter((model / PIECES_FILE).read_bytes())
        self._encoder = load_encoder(model, workers)

    def run(self, inputs: Sequence[Sequence[int]]) -> np.ndarray:
        output = self._encoder.forward_batch([[str(i) for i in ids] for ids in inputs])
        return np.array(output.last_hidden_state)


class Encoder:
    """A trained encoder folder: its manifest, its heads' weights, and states for any number of inputs."""

    def __init__(self, folder: Path, task: Task, workers: int = 1) -> None:
        self.manifest = Manifest.load(folder, task)
        self.heads = {name: array.astype(np.float32) for name, array in load_file(folder / HEADS).items()}
        self._backend: Backend
        if self.manifest.base in (BASE, None):
            self._backend = Int8Encoder(folder, workers)
        else:
            from models.encoder.network import TorchEncoder

            self._backend = TorchEncoder(str(self.manifest.base), folder)
        self.split = self._backend.splitter.split

    def encode(self, inputs: Sequence[Pieces]) -> list[np.ndarray]:
        """Piece × width for each input. Inputs of like length share a batch."""
        states: dict[int, np.ndarray] = {}
        order = sorted(range(len(inputs)), key=lambda i: len(inputs[i].ids))
        while order:
            size = max(1, _BATCH_PIECES // len(inputs[order[-1]].ids))
            order, batch = order[:-size], order[-size:]
            for i, padded in zip(batch, self._backend.run([inputs[i].ids for i in batch]), strict=True):
                states[i] = padded[: len(inputs[i].ids)]
        return [states[i] for i in range(len(inputs))]


def linear(weights: dict[str, np.ndarray], name: str, x: np.ndarray) -> np.ndarray:
    # einsum, not `@`: BLAS would start threads that compete with the other workers.
    return np.einsum("...i,oi->...o", x, weights[f"{name}.weight"]) + weights[f"{name}.bias"]


def log_softmax(x: np.ndarray, axis: int = -1) -> np.ndarray:
    shifted = x - x.max(axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))
