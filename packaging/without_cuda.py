"""Makes PyTorch's CUDA build, which is what PyPI has for Linux, into one for the processor alone.

Its libraries for the processor link to those for CUDA, so these give way to stand-ins.
cuda_hook.py does the other half, as the app starts.
"""

import sys
from importlib.metadata import files
from pathlib import Path

from stand_ins import exports, imports, links, write_stand_in
from trimming import Entry, matches, without

_CUDA = (
    *("nvidia/*", "torch/_nccl_ep.*", "torch/lib/libcaffe2_nvrtc.so"),
    *("torch/lib/libtorch_cuda*", "torch/lib/libtorch_nvshmem.so"),
)
# cuFile happens to export some of the C++ library, and a stand-in must not hide the real one.
_STANDARD_LIBRARY = ("_ZSt", "_ZNSt")
# All that PyTorch calls while it works on the processor.
_WORKING = {
    # Autograd counts the devices. 100 is cudaErrorNoDevice.
    "cudaGetDeviceCount": "int cudaGetDeviceCount(int *count) { *count = 0; return 100; }",
    "cudaGetLastError": "int cudaGetLastError(void) { return 100; }",
    # A static initialiser stores a callback in what c10d::get_gil_checker() refers to.
    "_ZN4c10d15get_gil_checkerEv": (
        "void **_ZN4c10d15get_gil_checkerEv(void) { static void *checker; return &checker; }"
    ),
}


def torch_has_cuda() -> bool:
    found = any("torch_cuda" in file.name for file in files("torch") or ())
    if found and sys.platform != "linux":
        raise SystemExit("On this platform the app needs PyTorch's CPU build, which PyPI has.")
    return found


def without_cuda(entries: list[Entry], work: Path) -> list[Entry]:
    """The stand-ins are made in the folder `work`."""
    libraries = {place: source for place, source, kind in entries if kind == "BINARY"}
    dropped = {Path(place).name: libraries[place] for place in libraries if matches(place, _CUDA)}
    kept = without(entries, _CUDA)
    callers = [source for place, source, _ in kept if matches(place, ["torch/lib/lib*.so"])]
    missing = imports(callers) - exports(callers).keys()
    wanted = {label for label in missing if not label.startswith(_STANDARD_LIBRARY)}
    for name in sorted(dropped.keys() & set().union(*map(links, callers))):
        # The callers reach PyTorch's other CUDA libraries only through this one.
        behind = [each for each in dropped.keys() & links(dropped[name]) if "torch" in each]
        offered = exports(dropped[each] for each in (name, *behind))
        write_stand_in(work / name, (offered[each] for each in wanted & offered.keys()), _WORKING)
        kept.append((f"torch/lib/{name}", str(work / name), "BINARY"))
    return kept
