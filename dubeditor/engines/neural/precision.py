"""Where a network runs, and its matrix products in the number format that is fastest there."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum

import torch
from torch import Tensor
from torch.nn import functional

from dubeditor.engines.engine import Device
from dubeditor.errors import DubError

Layer = Callable[[Tensor], Tensor]  # (rows, inputs) → (rows, outputs), both float32

_MAX_STREAMS = 4  # past this many, they wait for the interpreter lock


class Precision(StrEnum):
    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"
    INT8 = "int8"


@dataclass(frozen=True)
class Backend:
    device: torch.device
    precision: Precision

    def __str__(self) -> str:
        return f"{self.device.type.upper()}, {self.precision}"

    @property
    def for_logits(self) -> Backend:
        """bfloat16 would round a logit of 20 to an eighth of a nat."""
        rough = self.precision == Precision.BFLOAT16
        return Backend(self.device, Precision.FLOAT32) if rough else self

    def place(self, weight: Tensor) -> Tensor:
        return weight.to(self.device, torch.float32)

    def linear(self, weight: Tensor, bias: Tensor | None = None) -> Layer:
        """`weight` is (outputs, inputs)."""
        if self.precision == Precision.INT8:
            return _Int8Linear(weight, bias)
        dtype = torch.bfloat16 if self.precision == Precision.BFLOAT16 else torch.float32
        weight = weight.to(self.device, dtype)
        bias = None if bias is None else bias.to(self.device, dtype)
        return lambda rows: functional.linear(rows.to(dtype), weight, bias).float()


def fastest_backend(device: Device) -> Backend:
    present = {
        Device.CUDA: torch.cuda.is_available(),
        Device.MPS: torch.backends.mps.is_available(),
        Device.CPU: True,
    }
    if device == Device.AUTO:
        device = next(name for name in present if present[name])
    if device == Device.CUDA and getattr(sys, "frozen", False):
        raise DubError(
            "this app was built without CUDA; dubeditor installed from its source has it"
        )
    if not present[device]:
        raise DubError(
            f"no {device.upper()} device was found, or this build of torch cannot use it"
        )
    precision = Precision.FLOAT32
    if device == Device.CUDA and torch.cuda.is_bf16_supported(including_emulation=False):
        precision = Precision.BFLOAT16
    elif device == Device.CPU and _cpu_has("avx2") and torch.backends.mkldnn.is_available():
        precision = Precision.INT8
    return Backend(torch.device(device), precision)


def training_precision(device: torch.device) -> torch.dtype:
    """Gradients need bfloat16's range, and where it is emulated it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and _cpu_has("avx512_bf16", "amx_bf16")
    return torch.bfloat16 if native else torch.float32


def side_by_side(device: torch.device) -> tuple[ThreadPoolExecutor, int]:
    """Threads that share out the cores, and how many there are.

    Batches side by side beat one batch on all cores, whose threads wait for each other after
    every small step.
    """
    cores = torch.get_num_threads()
    streams = min(cores, _MAX_STREAMS) if device.type == "cpu" else 1
    each = (cores // streams,)
    return ThreadPoolExecutor(streams, initializer=torch.set_num_threads, initargs=each), streams


def _cpu_has(*features: str) -> bool:
    return any(map(torch.cpu.get_capabilities().get, features))


class _Int8Linear:
    """Scales each row of the input by itself, so a line's result does not depend on its batch."""

    _ZERO = 128  # oneDNN's fast kernels want unsigned input

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        # Without VNNI, pairs of products are added in 16 bits, which full-range weights overflow.
        levels = 127 if _cpu_has("avx512_vnni", "avx_vnni") else 63
        weight = weight.float()
        self._scales = torch.maximum(weight.amax(1), -weight.amin(1)).clamp_(min=1e-12) / levels
        whole = (weight / self._scales[:, None]).round_().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(whole, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = None if bias is None else bias.float()

    def __call__(self, rows: Tensor) -> Tensor:
        count, inputs = rows.shape
        scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(127)
        # oneDNN compiles a kernel for each shape, so the row count is rounded up to one of a few.
        step = max(4, 1 << count.bit_length() >> 4)
        whole = torch.empty(count + -count % step, inputs, dtype=torch.uint8)
        whole[:count] = (rows / scales).add_(self._ZERO + 0.5).int()
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, self._ZERO, self._weight, self._scales, self._zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        product = product[:count].mul_(scales)
        return product if self._bias is None else product.add_(self._bias)
