"""What PyInstaller would bundle and the app can do without."""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

Entry = tuple[str, str, str]  # PyInstaller's: place in the app, source, kind

_LIBRARIES = ("BINARY", "EXTENSION")
_UNUSED = (
    *("torch/test/*", "torch/include/*", "torch/share/*", "torch/bin/*"),
    *("*_test.so", "*libaoti_custom_ops.so", "*libbackend_with_compiler.so"),
    "torch/*.py",
    *("*Qt*Qml*", "*Qt*Quick*", "*Qt*Pdf*", "*Qt*VirtualKeyboard*", "*Qt*EglF*"),
    *("PySide6/*translations/*", "*qpdf.*", "*qtvirtualkeyboardplugin.*", "*opengl32sw.dll"),
    *("*/egldeviceintegrations/*", "*/plugins/generic/*", "*/plugins/tls/*"),
    *("*libqeglfs.so", "*libqlinuxfb.so", "*libqminimalegl.so", "*libqvnc.so", "*libqvk*"),
    *("*libqgtk3.so", "libatk-*", "libcairo*", "libgdk*", "libgtk*", "libpango*", "libpixman*"),
    *("*opencv_videoio_ffmpeg*.dll", "PIL/_avif.*", "pillow.libs/libavif*", "lxml/objectify.*"),
    *("*qtiff.*", "*qwebp.*"),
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
    "torch/*config*.py",  # these read their own source
)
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
# On Linux, a library that is linked must be there, even if nothing calls it. By who links to them:
_NEVER_CALLED = {
    # OpenCV gets its pixels from us, and solves no equations.
    "cv2/cv2.*": ("opencv_python_headless.libs/*",),
    # FFmpeg opens no device, rates no picture and encodes neither AV1 nor HEVC.
    "av.libs/libav*": tuple(
        f"av.libs/lib{name}*" for name in ("asound", "drm", "SvtAv1", "vmaf", "x265", "Xau", "xcb")
    ),
    "PIL/_imaging.*": ("pillow.libs/libxcb*", "pillow.libs/libXau*"),  # for screenshots
}


def without_unused(entries: Iterable[Entry]) -> list[Entry]:
    def unused(place: str) -> bool:
        return _matches(place, _UNUSED) and not _matches(place, _NEEDED_ALL_THE_SAME)

    # A link's source is another place in the app.
    return [
        (place, source, kind)
        for place, source, kind in entries
        if not (unused(place) or (kind == "SYMLINK" and unused(source)))
    ]


def shrunk(entries: list[Entry], work: Path) -> list[Entry]:
    """With smaller copies of the libraries, made in the folder `work`."""
    if sys.platform != "linux":
        return entries
    return [
        (place, _smaller(place, source, entries, work) if kind in _LIBRARIES else source, kind)
        for place, source, kind in entries
    ]


def _smaller(place: str, source: str, entries: list[Entry], work: Path) -> str:
    callers = [caller for caller, linked in _NEVER_CALLED.items() if _matches(place, linked)]
    if not (callers or _matches(place, _STRIPPED)):
        return source
    copy = work / place
    copy.parent.mkdir(parents=True, exist_ok=True)
    if callers:
        wanted = (_symbols(file, "-u") for name, file, _ in entries if _matches(name, callers))
        _write_stand_in(copy, _symbols(source, "--defined-only") & set().union(*wanted))
    else:
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
    return str(copy)


def _matches(place: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(PurePath(place).as_posix(), pattern) for pattern in patterns)


def _symbols(library: str, which: str) -> set[str]:
    """Each as name@version, or as a bare name."""
    listing = subprocess.check_output(["nm", "--dynamic", "--portability", which, library])
    return {line.split()[0].replace("@@", "@") for line in listing.decode().splitlines()}


def _write_stand_in(library: Path, symbols: set[str]) -> None:
    """A library whose every function says that it is not there, and ends the program."""
    code = ["#include <stdio.h>", "#include <stdlib.h>"]
    versions = defaultdict(list)
    for name, _, version in sorted(symbol.partition("@") for symbol in symbols):
        code.append(f'void {name}(void) {{ fputs("{name} is not bundled\\n", stderr); abort(); }}')
        if version:
            versions[version].append(name)
    command = ["cc", "-shared", "-fPIC", f"-Wl,-soname,{library.name}", "-o", str(library)]
    if versions:
        script = library.with_name("versions")
        script.write_text(
            "".join(f"{v} {{ {'; '.join(names)}; }};" for v, names in versions.items())
        )
        command.append(f"-Wl,--version-script,{script}")
    subprocess.run([*command, "-x", "c", "-"], input="\n".join(code).encode(), check=True)
