"""Draw one frame of the demo scene: a kitchen at dusk, Mia, Leo, a cat and half a cake."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

WIDTH, HEIGHT = 640, 360
COUNTER_TOP = 272
WALK_SECONDS = 1.8

INK, CREAM, CORAL, MUSTARD, TEAL = "#2b2438", "#fff6e8", "#e8674f", "#f2b544", "#2f7f82"
WALL, WOOD, COCOA, LEAF = "#f6e2c6", "#c98f5a", "#5b3326", "#4f9a6b"

Point = tuple[float, float]


@dataclass(frozen=True)
class Moment:
    seconds: float
    since_entrance: float  # seconds since Leo set off; negative before
    mia_mouth: float  # 0 shut, 1 wide open
    leo_mouth: float


class Canvas(QPainter):
    """Flat shapes without outlines."""

    def fill(self, colour: str) -> None:
        self.setPen(Qt.PenStyle.NoPen)
        self.setBrush(QColor(colour))

    def box(self, colour: str, x: float, y: float, w: float, h: float, radius: float = 0) -> None:
        self.fill(colour)
        self.drawRoundedRect(QRectF(x, y, w, h), radius, radius)

    def oval(self, colour: str, x: float, y: float, rx: float, ry: float | None = None) -> None:
        self.fill(colour)
        self.drawEllipse(QPointF(x, y), rx, ry or rx)

    def shape(self, colour: str, *corners: Point) -> None:
        self.fill(colour)
        self.drawPolygon([QPointF(*corner) for corner in corners])

    def stroke(self, colour: str, width: float, start: Point, bend: Point, end: Point) -> None:
        path = QPainterPath(QPointF(*start))
        path.quadTo(*bend, *end)
        self.strokePath(path, QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))


def draw(moment: Moment) -> NDArray[np.uint8]:
    """(height, width, RGBA)."""
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    image = QImage(pixels.data, WIDTH, HEIGHT, QImage.Format.Format_RGBA8888)
    with Canvas(image) as canvas:
        canvas.setRenderHint(QPainter.RenderHint.Antialiasing)
        kitchen(canvas)
        window(canvas)
        cat(canvas, moment)
        mia(canvas, moment)
        leo(canvas, moment)
        counter(canvas)
    return pixels


def kitchen(canvas: Canvas) -> None:
    canvas.box(WALL, 0, 0, WIDTH, HEIGHT)
    for row in range(3):
        for x in range(-20 * (row % 2), WIDTH, 40):
            canvas.box("#bfdcd2", x + 1, 208 + 22 * row, 38, 20, 2)
    canvas.box(WOOD, 14, 118, 84, 7, 3)
    for x, height, colour in ((22, 34, TEAL), (47, 24, CORAL), (72, 29, MUSTARD)):
        canvas.box(colour, x, 118 - height, 20, height, 4)
        canvas.box(COCOA, x + 2, 114 - height, 16, 5, 2)
    canvas.oval(TEAL, 586, 96, 27)
    canvas.oval(CREAM, 586, 96, 22)
    canvas.stroke(INK, 2.5, (586, 96), (586, 96), (572, 104))
    canvas.stroke(INK, 3, (586, 96), (586, 96), (583, 107))
    for left in (-10, 414):
        canvas.stroke(COCOA, 1.2, (left, 8), (left + 118, 56), (left + 236, 8))
        for flag in range(7):
            x = left + 22 + 32 * flag
            y0, y1 = (8 + 96 * t * (1 - t) for t in ((x - left + dx) / 236 for dx in (-11, 11)))
            colour = (CORAL, MUSTARD, TEAL)[flag % 3]
            canvas.shape(colour, (x - 11, y0), (x + 11, y1), (x, (y0 + y1) / 2 + 22))


def window(canvas: Canvas) -> None:
    canvas.box(CREAM, 240, 26, 160, 152, 8)
    sky = QLinearGradient(0, 34, 0, 160)
    sky.setStops([(0, QColor("#54509b")), (0.6, QColor("#e98a8a")), (1, QColor("#ffcf8a"))])
    canvas.save()
    canvas.setClipRect(248, 34, 144, 138)
    canvas.fillRect(248, 34, 144, 138, sky)
    canvas.oval("#fff0c2", 286, 138, 17)
    canvas.oval("#8a5f94", 362, 184, 84, 52)
    canvas.oval("#5a4a82", 262, 192, 84, 44)
    for x, y in ((266, 50), (298, 64), (345, 48), (374, 70)):
        canvas.oval(CREAM, x, y, 1.3)
    canvas.restore()
    canvas.box(CREAM, 318, 30, 4, 144)
    canvas.box(WOOD, 232, 172, 176, 9, 4)


def cat(canvas: Canvas, moment: Moment) -> None:
    swing = 7 * math.sin(1.6 * moment.seconds)
    canvas.stroke(INK, 6, (372, 168), (388, 184), (378 + swing, 202))
    canvas.oval(INK, 360, 153, 18, 20)
    canvas.oval(INK, 355, 126, 15, 13)
    canvas.oval(CREAM, 355, 153, 6, 10)
    for side in (-1, 1):
        canvas.shape(INK, (355 + 14 * side, 123), (355 + 13 * side, 105), (355 + 2 * side, 115))
        canvas.oval(MUSTARD, 355 + 6 * side, 125, 3, 0.6 if blinks(moment, 5.3) else 3)
    canvas.oval(CORAL, 355, 131, 1.8, 1.3)


def blinks(moment: Moment, period: float) -> bool:
    return moment.seconds % period > period - 0.12


def face(canvas: Canvas, skin: str, gaze: int, mouth: float, blinking: bool) -> None:
    """Centred on the origin. `gaze` is 1 to look right and -1 to look left."""
    for side in (-1, 1):
        canvas.oval(skin, 43 * side, 4, 8, 10)
    canvas.oval(skin, 0, 0, 43, 48)
    x = 6 * gaze
    for side in (-1, 1):
        eye = x + 16 * side
        canvas.oval("#40e8574f", x + 24 * side, 16, 8, 5)
        canvas.stroke(INK, 2.6, (eye - 6, -15), (eye, -19), (eye + 6, -15))
        if blinking:
            canvas.stroke(INK, 2, (eye - 6, -2), (eye, 2), (eye + 6, -2))
        else:
            canvas.oval("white", eye, -2, 7.5, 8)
            canvas.oval(INK, eye + 2 * gaze, -2, 4.6)
            canvas.oval("white", eye + 2 * gaze + 1.5, -4, 1.4)
    canvas.stroke("#50502010", 2.2, (x + gaze, 7), (x + 7 * gaze, 14), (x, 15))
    if mouth < 0.12:
        canvas.stroke("#6b2230", 2.6, (x - 10, 26), (x, 32), (x + 10, 26))
    else:
        canvas.oval("#6b2230", x, 25 + 4 * mouth, 11 - 1.5 * mouth, 2 + 7 * mouth)
        canvas.oval("#f08a86", x, 26 + 8 * mouth, 5.5, 0.5 + 2.5 * mouth)
        canvas.box("white", x - 5, 23.5 - 3 * mouth, 10, 2.5, 1)


def mia(canvas: Canvas, moment: Moment) -> None:
    skin, hair = "#b9774f", "#33212b"
    canvas.save()
    canvas.translate(166, 138)
    canvas.oval(hair, 0, 8, 58, 62)
    canvas.box(CORAL, -58, 60, 116, 130, 42)
    canvas.box(CREAM, -30, 92, 60, 70, 8)
    for side in (-1, 1):
        canvas.stroke(CREAM, 5, (25 * side, 96), (25 * side, 80), (21 * side, 63))
    canvas.box("#a5653f", -12, 36, 24, 38, 12)
    canvas.oval(hair, -8, -64, 22, 19)
    face(canvas, skin, 1, moment.mia_mouth, blinks(moment, 3.7))
    canvas.stroke(hair, 20, (-43, -8), (-34, -44), (8, -46))
    canvas.stroke(hair, 16, (8, -47), (36, -42), (45, -14))
    canvas.stroke(MUSTARD, 5, (-25, -54), (-10, -62), (9, -58))
    for side in (-1, 1):
        canvas.oval(MUSTARD, 44 * side, 19, 4.5)
    canvas.restore()


def leo(canvas: Canvas, moment: Moment) -> None:
    skin, hair = "#f3bd98", "#a8502c"
    to_go = 1 - min(max(moment.since_entrance / WALK_SECONDS, 0), 1)
    canvas.save()
    canvas.translate(476 + 250 * to_go**1.5, 130 - 6 * abs(math.sin(4 * math.pi * to_go)))
    canvas.box(TEAL, -62, 62, 124, 140, 42)
    canvas.box("#e2a47d", -13, 36, 26, 42, 13)
    for side in (-1, 1):
        canvas.shape(CREAM, (0, 78), (14 * side, 58), (27 * side, 64), (17 * side, 88))
    for x, y, radius in ((-26, 106, 7), (-19, 112, 5), (-33, 119, 2.5)):
        canvas.oval(COCOA, x, y, radius)
    canvas.oval(hair, 2, -16, 47, 40)
    face(canvas, skin, -1, moment.leo_mouth, blinks(moment, 4.3))
    for x, y, radius in (
        (-32, -37, 14),
        (-14, -47, 18),
        (10, -48, 18),
        (30, -37, 16),
        (39, -22, 9),
    ):
        canvas.oval(hair, x, y, radius)
    canvas.restore()


def counter(canvas: Canvas) -> None:
    canvas.box("#27455c", 0, COUNTER_TOP, WIDTH, HEIGHT)
    for x in range(10, WIDTH, 157):
        canvas.box("#2e516a", x, COUNTER_TOP + 24, 149, 80, 6)
    canvas.box(WOOD, 0, COUNTER_TOP, WIDTH, 14)

    canvas.shape(CREAM, (313, 256), (327, 256), (338, COUNTER_TOP), (302, COUNTER_TOP))
    canvas.box(CREAM, 266, 253, 108, 6, 3)
    canvas.box(COCOA, 276, 215, 46, 38, 3)
    for y in (228, 240):
        canvas.box("#f7d9b0", 276, y, 46, 3.5)
    canvas.box("#f08a9b", 274, 211, 49, 10, 4)
    for x in (285, 299, 313):
        canvas.box(TEAL, x - 1.5, 197, 3, 14, 1)
        canvas.oval(MUSTARD, x, 192, 2.8, 4.5)
    for x, radius in ((332, 2.4), (341, 1.6), (356, 2)):
        canvas.oval(COCOA, x, 253 - radius, radius)
    canvas.stroke("#77808f", 2.5, (388, 270), (388, 270), (356, 270))

    for tip in ((30, 208), (50, 196), (72, 210)):
        canvas.stroke(LEAF, 11, (50, 246), (50, 222), tip)
    canvas.shape(MUSTARD, (31, 242), (69, 242), (63, COUNTER_TOP), (37, COUNTER_TOP))
    canvas.stroke(CORAL, 4, (598, 252), (614, 258), (598, 265))
    canvas.box(CORAL, 574, 246, 26, 26, 5)
