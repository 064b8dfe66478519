"""The rythmo band: the dub runs past a bar, to be read aloud in time with the picture."""

from dubeditor.ui.video.band.view import RythmoBand

__all__ = ["RythmoBand"]
