"""Runs as the app starts, if it was made from PyTorch's CUDA build. See without_cuda.py.

PyTorch's Python code learns what was compiled in by looking for these names in `torch._C`. Without
them, it behaves like a build that has neither CUDA nor distributed training.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from types import ModuleType


class _TorchLoader(ExtensionFileLoader):
    _HIDDEN = ("_cuda_getDeviceCount", "_c10d_init", "_dist_autograd_init", "_rpc_init")

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "torch._C" else None
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module).update(_has_cuda=False, _has_cudnn=False)
        for name in self._HIDDEN:
            delattr(module, name)


sys.meta_path.insert(0, _TorchLoader)
