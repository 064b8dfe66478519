"""The `phrase` extra, which not every installation has."""

import sys
from importlib.util import find_spec

from dubeditor.errors import DubError


def check_phrase_extra(training: bool = False) -> None:
    """Call it before importing anything from engines.phrase."""
    if all(map(find_spec, ["numba", "simplemma", *(["eflomal"] if training else [])])):
        return
    if getattr(sys, "frozen", False):
        job = "train" if training else "run"
        raise DubError(
            f"this app was built without what it takes to {job} a phrase model; "
            "dubeditor installed from its source has it"
        )
    raise DubError(
        'a phrase model needs more packages: pip install "dubeditor[phrase]" adds them, '
        "and so does `./run train phrase` in a clone"
    )
