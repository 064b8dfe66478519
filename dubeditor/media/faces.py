"""Finds the largest face in a picture, with the Haar cascades that OpenCV ships.

A quick, lenient search of the whole picture gives suspects, and a close look at each decides.
The face of the last look is the first suspect, which spares most of the search while a shot holds.
"""

from dataclasses import dataclass
from importlib.resources import files
from math import sqrt
from typing import cast

import cv2

from dubeditor.media.bars import Luma, within_bars

SEARCH_PIXELS = 256 * 144  # the cascades' windows of 20 to 24 then fit a face 1/7 of the height
LARGER = 1.5  # once a face is found, only one so many times its size is worth searching for
MOST_SUSPECTS = 4  # for each cascade
CLOSE_FACE, CLOSE_MARGIN = 40, 10  # pixels of a close look
LEAST_VOTES = 3  # overlapping detections in a close look


def _cascade(name: str) -> cv2.CascadeClassifier:
    # Read here, as OpenCV cannot open a path with letters outside the code page on Windows.
    text = files("cv2.data").joinpath(f"haarcascade_{name}.xml").read_text(encoding="utf-8")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade = cv2.CascadeClassifier()
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


@dataclass(frozen=True, slots=True)
class _View:
    """A way for a head to be turned."""

    cascade: cv2.CascadeClassifier
    mirrored: bool = False  # the profile cascade knows only one side


@dataclass(frozen=True, slots=True)
class _Face:
    """Measured in heights of the picture."""

    view: _View
    x: float  # of its centre
    y: float
    size: float


class FaceFinder:
    def __init__(self) -> None:
        profile = _cascade("profileface")
        self._frontal = _View(_cascade("frontalface_default"))
        self._profiles = [_View(profile), _View(profile, mirrored=True)]
        self._last: _Face | None = None

    def face_height(self, luma: Luma) -> float:
        """As a share of the height between any black bars; 0 when no face is found."""
        picture = luma[within_bars(luma)]
        scale = sqrt(SEARCH_PIXELS / picture.size)
        small = _prepared(picture, scale, tiles=4)
        face = self._last and _confirmed(self._last, picture)
        self._profiles.reverse()  # this cascade is the slowest, so the sides take turns
        for view in (self._frontal, self._profiles[0]):
            suspects = _suspects(view, small, LARGER * face.size if face else 0)
            face = next(filter(None, (_confirmed(each, picture) for each in suspects)), face)
        self._last = face
        return min(1, face.size) if face else 0


def _prepared(luma: Luma, scale: float, tiles: int) -> Luma:
    """The cascades pass over any window of low contrast, and so over all of a dark picture."""
    scaled = cv2.resize(luma, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cv2.normalize(scaled, scaled, 0, 255, cv2.NORM_MINMAX)
    return cast(Luma, cv2.createCLAHE(clipLimit=2, tileGridSize=(tiles, tiles)).apply(scaled))


def _suspects(view: _View, luma: Luma, smallest: float) -> list[_Face]:
    """The largest first."""
    height, width = luma.shape
    least = round(smallest * height)
    turned = cv2.flip(luma, 1) if view.mirrored else luma
    boxes = view.cascade.detectMultiScale(turned, 1.25, minNeighbors=1, minSize=(least, least))
    faces = []
    for left, top, size, _ in sorted(map(list, boxes), key=lambda box: (-box[2], box)):
        x = width - left - size / 2 if view.mirrored else left + size / 2
        faces.append(_Face(view, x / height, (top + size / 2) / height, size / height))
    return faces[:MOST_SUSPECTS]


def _confirmed(suspect: _Face, picture: Luma) -> _Face | None:
    view, side = suspect.view, CLOSE_FACE + 2 * CLOSE_MARGIN
    unit = suspect.size / CLOSE_FACE  # heights of the picture in a pixel of the close look
    span = round(side * unit * len(picture))
    around = cv2.getRectSubPix(
        picture, (span, span), (suspect.x * len(picture), suspect.y * len(picture))
    )
    close = _prepared(cast(Luma, around), side / span, tiles=2)
    turned = cv2.flip(close, 1) if view.mirrored else close
    boxes = view.cascade.detectMultiScale(turned, 1.1, LEAST_VOTES - 1, minSize=(24, 24))
    for left, top, size, _ in boxes:
        right, down = (unit * (edge + (size - side) / 2) for edge in (left, top))
        x = suspect.x - right if view.mirrored else suspect.x + right
        return _Face(view, float(x), float(suspect.y + down), float(unit * size))
    return None
