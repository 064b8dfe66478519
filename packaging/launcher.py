"""The frozen app's first code: undoes what freezing does to a process, then starts as usual."""

import os
import sys

from dubeditor.__main__ import main


def provide_streams() -> None:
    """A windowed program on Windows has none, and libraries write to them unasked."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def keep_libraries_from_children() -> None:
    """Another program, such as a file manager, may crash on the libraries bundled here."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # The app's own workers then have to set the path up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    provide_streams()
    if sys.platform == "linux":
        keep_libraries_from_children()
    main()
