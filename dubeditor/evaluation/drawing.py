"""Strokes, dots and labels as PNG, SVG or PDF. Lengths are points, from the top left corner."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from dubeditor.paths import RESOURCES

_FONT = RESOURCES / "fonts" / "DejaVuSans.ttf"
_PIXELS = 2  # to a point
_OVERSAMPLING = 3  # Pillow draws no smooth lines

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Stroke:
    points: Sequence[Point]
    colour: str
    width: float


@dataclass(frozen=True, slots=True)
class Dot:
    at: Point
    colour: str
    radius: float


@dataclass(frozen=True, slots=True)
class Label:
    at: Point  # on the baseline
    colour: str
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "start"


Mark = Stroke | Dot | Label


@dataclass(frozen=True, slots=True)
class Drawing:
    width: int
    height: int
    marks: Sequence[Mark]


def text_width(text: str, size: float) -> float:
    return ImageFont.truetype(_FONT, 100).getlength(text) * size / 100


def _png(drawing: Drawing) -> bytes:
    scale = _PIXELS * _OVERSAMPLING
    image = Image.new("RGB", (scale * drawing.width, scale * drawing.height), "white")
    pen = ImageDraw.Draw(image)
    for mark in drawing.marks:
        match mark:
            case Stroke(points, colour, width):
                pixels = [(scale * x, scale * y) for x, y in points]
                pen.line(pixels, colour, round(scale * width), joint="curve")
            case Dot((x, y), colour, radius):
                pen.circle((scale * x, scale * y), scale * radius, colour)
            case Label((x, y), colour, text, size, anchor):
                font = ImageFont.truetype(_FONT, scale * size)
                side = {"start": "ls", "middle": "ms", "end": "rs"}[anchor]
                pen.text((scale * x, scale * y), text, colour, font, side)
    output = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(output, "PNG", dpi=(72 * _PIXELS,) * 2)
    return output.getvalue()


def _svg(drawing: Drawing) -> bytes:
    root = ElementTree.Element(
        "svg",
        {"font-family": "DejaVu Sans, Verdana, sans-serif", "stroke-linejoin": "round"},
        xmlns="http://www.w3.org/2000/svg",
        width=f"{drawing.width}pt",
        height=f"{drawing.height}pt",
        viewBox=f"0 0 {drawing.width} {drawing.height}",
    )

    def add(tag: str, **values: str | float) -> ElementTree.Element:
        attributes = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:.1f}"
            for name, value in values.items()
        }
        return ElementTree.SubElement(root, tag, attributes)

    add("rect", width=drawing.width, height=drawing.height, fill="white")
    for mark in drawing.marks:
        match mark:
            case Stroke(points, colour, width):
                path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
                add("polyline", points=path, fill="none", stroke=colour, stroke_width=width)
            case Dot((x, y), colour, radius):
                add("circle", cx=x, cy=y, r=radius, fill=colour)
            case Label((x, y), colour, text, size, anchor):
                add("text", x=x, y=y, fill=colour, font_size=size, text_anchor=anchor).text = text
    return ElementTree.tostring(root, "unicode").encode() + b"\n"


def _pdf(drawing: Drawing) -> bytes:
    registerFont(TTFont(_FONT.stem, _FONT))
    output = io.BytesIO()
    canvas = Canvas(output, (drawing.width, drawing.height), bottomup=0, invariant=1)
    canvas.setLineJoin(1)  # round
    writers = {
        "start": canvas.drawString,
        "middle": canvas.drawCentredString,
        "end": canvas.drawRightString,
    }
    for mark in drawing.marks:
        canvas.setStrokeColor(mark.colour)
        canvas.setFillColor(mark.colour)
        match mark:
            case Stroke(points, _, width):
                path = canvas.beginPath()
                path.moveTo(*points[0])
                for point in points[1:]:
                    path.lineTo(*point)
                canvas.setLineWidth(width)
                canvas.drawPath(path)
            case Dot((x, y), _, radius):
                canvas.circle(x, y, radius, stroke=0, fill=1)
            case Label((x, y), _, text, size, anchor):
                canvas.setFont(_FONT.stem, size)
                writers[anchor](x, y, text)
    canvas.save()
    return output.getvalue()


IMAGE_FORMATS: dict[str, Callable[[Drawing], bytes]] = {".png": _png, ".svg": _svg, ".pdf": _pdf}
