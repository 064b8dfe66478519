"""BLEU and synchrony over α, as in Figures 3 and 4 of Saboo and Baumann (2019)."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from dubeditor.evaluation.drawing import Dot, Drawing, Label, Mark, Point, Stroke, text_width
from dubeditor.evaluation.scorecard import Scores

_INK, _GRID, _BLUE, _ORANGE, _GREEN = "#222222", "#e2e2e2", "#0072b2", "#c85200", "#00875f"
_PANEL, _HEIGHT = 400, 330
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 348, 74, 244  # of the axes, in a panel
_INTERVALS = 5  # on every axis, so that the two scales share one grid
_SMALL, _LARGE = 9, 12
_DOT_GAP = 4

Sweep = Mapping[float, Scores]  # by α, rising


@dataclass(frozen=True, slots=True)
class _Curve:
    score: str
    legend: str
    colour: str
    dotted: bool = False


_CURVES = (
    _Curve("bleu", "BLEU (higher is better)", _BLUE),
    _Curve("synchrony_source", "Synchrony against the source (lower is better)", _ORANGE),
    _Curve("synchrony_reference", "Synchrony against the reference", _ORANGE, dotted=True),
    _Curve("synchrony_budget", "Synchrony against the budget", _GREEN),
)


@dataclass(frozen=True, slots=True)
class _Scale:
    low: float
    step: float

    @classmethod
    def around(cls, values: Sequence[float], finest: int) -> _Scale:
        """The closest with round ticks, at least 10 ** `finest` apart."""
        steps = (digit * 10.0**power for power in count(finest) for digit in (1, 2, 3, 4, 5, 6, 8))
        scales = (cls(step * math.floor(min(values) / step), step) for step in steps)
        return next(scale for scale in scales if scale.y(max(values)) >= _TOP)

    def y(self, value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - self.low) / (self.step * _INTERVALS)

    def tick(self, number: int) -> str:
        decimals = max(0, -math.floor(math.log10(self.step)))
        return f"{self.low + number * self.step:.{decimals}f}"


def plot(title: str, panels: Sequence[tuple[str, Sweep]]) -> Drawing:
    """A panel for each named sweep, side by side and on the same scales."""
    rows = [scores for _, sweep in panels for scores in sweep.values()]
    curves = [curve for curve in _CURVES if curve.score in rows[0]]
    bleu = _Scale.around([row["bleu"] for row in rows], -1)
    synchrony = _Scale.around([0, *(row[curve.score] for row in rows for curve in curves[1:])], -2)
    width = _PANEL * len(panels)
    marks: list[Mark] = [_heading(title, (width / 2, 22), _LARGE, width)]
    for number, (name, sweep) in enumerate(panels):
        left = number * _PANEL
        marks.append(_heading(name, (left + _PANEL / 2, 42), _SMALL + 1, _PANEL))
        marks += _axes(left, bleu, synchrony)
        for curve in curves:
            scale = bleu if curve.score == "bleu" else synchrony
            points = [(left + _x(alpha), scale.y(row[curve.score])) for alpha, row in sweep.items()]
            marks += _line(curve, points)
    for number, curve in enumerate(curves):
        y = _BOTTOM + 42 + 13 * number
        marks += _line(curve, [(_LEFT, y), (_LEFT + 20, y)])
        marks.append(Label((_LEFT + 29, y + 3), _INK, curve.legend, _SMALL))
    return Drawing(width, _HEIGHT + 13 * (len(curves) - 3), marks)


def _x(alpha: float) -> float:
    return _LEFT + alpha * (_RIGHT - _LEFT)


def _heading(text: str, at: Point, size: float, room: float) -> Label:
    """A long one loses its beginning, which in a path says least."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    while text_width(shown, size) > room - 2 * size:
        shown = "…" + shown[2:]
    return Label(at, _INK, shown, size, "middle")


def _axes(left: float, bleu: _Scale, synchrony: _Scale) -> Iterator[Mark]:
    start, end = left + _LEFT, left + _RIGHT
    for tick in range(_INTERVALS + 1):
        share = tick / _INTERVALS
        x, y = left + _x(share), _BOTTOM - share * (_BOTTOM - _TOP)
        yield Stroke([(start, y), (end, y)], _GRID, 0.5)
        yield Stroke([(x, _TOP), (x, _BOTTOM)], _GRID, 0.5)
        yield Label((x, _BOTTOM + 14), _INK, f"{share:g}", _SMALL, "middle")
        yield Label((start - 7, y + 3), _BLUE, bleu.tick(tick), _SMALL, "end")
        yield Label((end + 7, y + 3), _ORANGE, synchrony.tick(tick), _SMALL)
    yield Stroke([(start, _TOP), (start, _BOTTOM), (end, _BOTTOM), (end, _TOP)], _INK, 0.7)
    yield Label((start, _TOP - 11), _BLUE, "BLEU", _SMALL, "middle")
    yield Label((end, _TOP - 11), _ORANGE, "Synchrony", _SMALL, "middle")
    yield Label((left + _x(0.5), _BOTTOM + 27), _INK, "α", _SMALL + 1, "middle")


def _line(curve: _Curve, points: Sequence[Point]) -> list[Mark]:
    if not curve.dotted:
        return [Stroke(points, curve.colour, 1.5), *(Dot(at, curve.colour, 2) for at in points)]
    xs, ys = np.array(points).T
    along = np.hypot(np.diff(xs, prepend=xs[0]), np.diff(ys, prepend=ys[0])).cumsum()
    stops = np.linspace(0, along[-1], round(along[-1] / _DOT_GAP) + 1)
    dots = zip(np.interp(stops, along, xs), np.interp(stops, along, ys), strict=True)
    return [Dot((float(x), float(y)), curve.colour, 0.9) for x, y in dots]
