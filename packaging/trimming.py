"""What PyInstaller would bundle and the app can do without."""

import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from holes import cut, spare_pages
from icu import write_sorting_data
from stand_ins import exports, imports, links, write_stand_in

type Entry = tuple[str, str, str]  # PyInstaller's: place in the app, source, kind

_LIBRARIES = ("BINARY", "EXTENSION")
_UNUSED = (
    *("torch/test/*", "torch/include/*", "torch/share/*", "torch/bin/*"),
    *("*_test.so", "*libaoti_custom_ops.so", "*libbackend_with_compiler.so"),
    "torch/*.py",
    *("*Qt*Pdf*", "*Qt*VirtualKeyboard*", "*Qt*EglF*"),
    *("PySide6/*translations/*", "*qpdf.*", "*qtvirtualkeyboardplugin.*", "*opengl32sw.dll"),
    *("*/egldeviceintegrations/*", "*/plugins/generic/*", "*/plugins/tls/*"),
    *("*libqeglfs.so", "*libqlinuxfb.so", "*libqminimalegl.so", "*libqvnc.so", "*libqvk*"),
    *("*libqgtk3.so", "*/plugins/networkinformation/*"),
    *("*opencv_videoio_ffmpeg*.dll", "lxml/objectify.*"),
    *("*qtiff.*", "*qwebp.*", "PIL/_avif.*", "PIL/_imagingcms.*", "PIL/_webp.*"),
    "rapidfuzz/*_x86_64_v3.*",  # it falls back on the same code for any processor
    # The user's VLC looks for its plug-ins beside its own library.
    "libvlc*",
    # The system's graphics drivers load into the app, and may need newer ones than these.
    *("libstdc++.so*", "libgcc_s.so*", "libgbm.so*", "libva.so*", "libva-*"),
    "libmvec.so*",  # a part of the C library, which has to match the rest
    # It finds the system's fonts only if it understands the system's configuration.
    *("libfontconfig.so*", "libfreetype.so*", "libharfbuzz.so*"),
)
_NEEDED_ALL_THE_SAME = (
    "torch/bin/torch_shm_manager",  # torch refuses to start without it
    # These read their own source.
    *("torch/*config*.py", "torch/*functional.py", "torch/*/rnn.py"),
)
# Parts of packages whose front an optimiser imports. Nothing here compiles or tests a network.
_UNUSED_MODULES = ("torch._inductor.codegen.*", "torch.testing._internal.*")
_NEEDED_MODULES = ("*.codegen.common", "*._internal.common_dtype", "*._internal.logging_tensor")
# The system's libraries and the wheels' own, which nothing opens by name.
_LOADED_BY_LINKS = ("lib*.so*", "*.libs/*", "*/libQt6Qml*", "torch/lib/libgfortran*")
# These carry many symbols. The wheels' *.libs folders carry few, and stripping may break them.
_STRIPPED = (
    "torch/lib/lib*.so",
    "libpython*",
    "python3*/*",
    "av/*",
    "numpy/*",
    "PIL/*",
    "lxml/*",
    "pydantic_core/*",
    "regex/*",
    "yaml/*",
)
# These give way to stand-ins. By who links to them:
_NEVER_CALLED = {
    # OpenCV gets its pixels from us, and solves no equations.
    "cv2/cv2.*": ("opencv_contrib_python_headless.libs/*",),
    # FFmpeg opens no device or URL, rates no picture, draws no text, and encodes only H.264.
    "av.libs/libav*": tuple(
        f"av.libs/lib{name}*"
        for name in (
            *("asound", "drm", "xcb", "gnutls", "vmaf", "freetype", "fribidi", "harfbuzz"),
            *("unibreak", "SvtAv1", "vpx", "webp", "x265"),
        )
    ),
    "PIL/_imaging.*": ("pillow.libs/libxcb*",),  # for screenshots
    "*/libffmpegmediaplugin.so": ("*/libQt6Quick.so*", "*/libQt6Qml.so*"),  # to film a QML window
    "libpulse*": ("libsndfile.so*",),  # for PulseAudio's own tools
}
# Functions of Intel's oneMKL, inside PyTorch. The networks only multiply dense matrices. All of
# BLAS stays, as its real products borrow from its complex and triangular code.
_UNUSED_MATHEMATICS = re.compile(
    r"""
    mkl_dft_ | own[a-z]*(DFT|FFT) | cr?(DFT|FFT)  # Fourier transforms
    | mkl_(sparse|spblas)_ | x(bsr|coo|csc|csr)  # sparse matrices
    | mkl_lapack_  # equations and decompositions
    """,
    re.VERBOSE,
)


def matches(place: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(PurePath(place).as_posix(), pattern) for pattern in patterns)


def without(
    entries: Iterable[Entry], patterns: Sequence[str], but: Sequence[str] = ()
) -> list[Entry]:
    def goes(place: str) -> bool:
        return matches(place, patterns) and not matches(place, but)

    # A link's source is another place in the app.
    return [
        (place, source, kind)
        for place, source, kind in entries
        if not (goes(place) or (kind == "SYMLINK" and goes(source)))
    ]


def without_unused(entries: Iterable[Entry]) -> list[Entry]:
    kept = without(entries, _UNUSED, but=_NEEDED_ALL_THE_SAME)
    return without(kept, _unlinked(kept)) if sys.platform == "linux" else kept


def without_unused_modules(modules: Iterable[Entry]) -> list[Entry]:
    return without(modules, _UNUSED_MODULES, but=_NEEDED_MODULES)


def shrunk(entries: list[Entry], work: Path) -> list[Entry]:
    """With smaller copies of the libraries, made in the folder `work`."""
    if sys.platform != "linux":
        return entries
    return [
        (place, _smaller(place, source, entries, work) if kind in _LIBRARIES else source, kind)
        for place, source, kind in entries
    ]


def _unlinked(entries: list[Entry]) -> list[str]:
    """The places of the libraries that came along only for something that has been dropped."""
    libraries = {place: source for place, source, kind in entries if kind in _LIBRARIES}
    spare = {place for place in libraries if matches(place, _LOADED_BY_LINKS)}
    spare -= {place for place in spare if place.startswith("libpython")}
    reached = libraries.keys() - spare
    while reached:
        whole = (libraries[place] for place in reached if not _callers(place))
        names = set().union(*map(links, whole))
        reached = {place for place in spare if PurePath(place).name in names}
        spare -= reached
    return sorted(spare)


def _callers(place: str) -> list[str]:
    """Who links to it, if it is never called."""
    return [caller for caller, linked in _NEVER_CALLED.items() if matches(place, linked)]


def _smaller(place: str, source: str, entries: list[Entry], work: Path) -> str:
    copy = work / place
    copy.parent.mkdir(parents=True, exist_ok=True)
    if callers := _callers(place):
        wanted = imports(file for name, file, _ in entries if matches(name, callers))
        offered = exports([source])
        write_stand_in(copy, (offered[each] for each in wanted & offered.keys()))
    elif matches(place, ["PySide6/*/libicudata.so*"]):
        write_sorting_data(source, copy)
    elif matches(place, _STRIPPED):
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
        if place == "torch/lib/libtorch_cpu.so":
            cut(copy, spare_pages(source, _UNUSED_MATHEMATICS))
    else:
        return source
    return str(copy)
