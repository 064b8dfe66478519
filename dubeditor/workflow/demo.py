"""The bundled scene, as a project of the user's own."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.paths import RESOURCES, data_folder
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs, read_script

_SCENE = RESOURCES / "demo"
# Named, so that no download is ever needed. Written Spanish runs about a third longer than English.
_SETTINGS = Settings(EngineSettings("en", "es", "bundled-en-es"), pace=1.3)


def demo_project() -> Path:
    """Made on first use, and then kept with whatever the user did to it."""
    path = data_folder() / "demo.dub"
    inputs = Inputs(_SCENE / "scene.en.srt", _SCENE / "scene.TextGrid", _SCENE / "scene.mp4")
    script, _ = read_script(inputs, _SETTINGS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path.parent, f"cannot be made ({error.strerror})") from error
    made = path.exists() and path.stat().st_size
    with closing(Adaptation.open(path) if made else Adaptation.create(path, script)) as adaptation:
        # The scene lies inside the program, which may have moved since.
        files = script.settings
        relinked = replace(adaptation.settings, media=files.media, inputs=files.inputs)
        adaptation.change_settings("Relink", relinked)
    return path
