"""From the frames of Qt's player to images.

Qt's own conversion starts OpenGL and holds the interpreter lock. Where OpenGL is drawn in software,
that takes more than a frame's time at 1080p. FFmpeg's scaler needs a twentieth of that.
"""

from collections.abc import Buffer

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from PySide6.QtGui import QImage
from PySide6.QtMultimedia import QtVideo, QVideoFrame
from PySide6.QtMultimedia import QVideoFrameFormat as Format

# What decoders give for H.264, HEVC, VP9, AV1, MPEG-2, ProRes and DNxHD, by FFmpeg's names.
_LAYOUTS = {
    Format.PixelFormat.Format_YUV420P: "yuv420p",
    Format.PixelFormat.Format_YUV422P: "yuv422p",
    Format.PixelFormat.Format_NV12: "nv12",
    Format.PixelFormat.Format_YUV420P10: "yuv420p10le",
    Format.PixelFormat.Format_P010: "p010le",
    Format.PixelFormat.Format_P016: "p016le",
}
_MATRICES = {
    Format.ColorSpace.ColorSpace_BT601: Colorspace.ITU601,
    Format.ColorSpace.ColorSpace_BT709: Colorspace.ITU709,
    Format.ColorSpace.ColorSpace_BT2020: Colorspace.BT2020,
}
_HDR = Format.ColorTransfer.ColorTransfer_ST2084, Format.ColorTransfer.ColorTransfer_STD_B67
_MOST_SD_LINES = 576


class Converter:
    def __init__(self) -> None:
        self._scaler = VideoReformatter()

    def image(self, frame: QVideoFrame) -> QImage:
        """Only Qt maps HDR's tones, and turns a phone's picture upright."""
        form = frame.surfaceFormat()
        if not (_is_plain(form) and frame.map(QVideoFrame.MapMode.ReadOnly)):
            return frame.toImage()
        source = _copy(frame)
        frame.unmap()
        usual = Colorspace.ITU709 if frame.height() > _MOST_SD_LINES else Colorspace.ITU601
        full = form.colorRange() == Format.ColorRange.ColorRange_Full
        (plane,) = self._scaler.reformat(
            source,
            format="bgra",
            src_colorspace=_MATRICES.get(form.colorSpace(), usual),
            src_color_range=ColorRange.JPEG if full else ColorRange.MPEG,
            threads=1,
        ).planes
        size = plane.width, plane.height, plane.line_size
        return QImage(memoryview(plane), *size, QImage.Format.Format_RGB32)  # keeps it alive


def _is_plain(form: Format) -> bool:
    upright = form.rotation() == QtVideo.Rotation.None_ and not form.isMirrored()
    return upright and form.pixelFormat() in _LAYOUTS and form.colorTransfer() not in _HDR


def _copy(mapped: QVideoFrame) -> av.VideoFrame:
    """Row by row, as each library pads its rows in its own way."""
    frame = av.VideoFrame(mapped.width(), mapped.height(), _LAYOUTS[mapped.pixelFormat()])
    for number, plane in enumerate(frame.planes):
        theirs = _rows(mapped.bits(number), mapped.bytesPerLine(number))
        ours = _rows(memoryview(plane), plane.line_size)
        rows, length = map(min, theirs.shape, ours.shape, strict=True)
        ours[:rows, :length] = theirs[:rows, :length]
    return frame


def _rows(plane: Buffer, stride: int) -> NDArray[np.uint8]:
    return np.ndarray((memoryview(plane).nbytes // stride, stride), np.uint8, plane)
