"""Finds the largest face in a picture, with the Haar cascades that OpenCV ships."""

from importlib.resources import files

import cv2

from dubeditor.media.bars import Luma, within_bars


def _cascade(name: str) -> cv2.CascadeClassifier:
    # Read here, as OpenCV cannot open a path with letters outside the code page on Windows.
    text = files("cv2.data").joinpath(f"haarcascade_{name}.xml").read_text(encoding="utf-8")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade = cv2.CascadeClassifier()
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


class FaceFinder:
    def __init__(self) -> None:
        self._frontal = _cascade("frontalface_alt2")

    def face_height(self, luma: Luma) -> float:
        picture = luma[within_bars(luma)]
        scale = 180 / len(picture)
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        boxes = self._frontal.detectMultiScale(cv2.equalizeHist(small), 1.2, 2)
        return max((int(box[3]) for box in boxes), default=0) / len(small)
