"""Finds the hard cuts in a stream of thumbnails.

A cut is a jump that stands out from the frames around it, that the picture does not come back
from as it does after a flash, and that neither motion nor a change of light explains.
"""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dubeditor.media.bars import Luma, within_bars

THUMBNAIL = 64, 36  # width and height
REACH = 5  # frames compared on each side of a jump, and so the longest flash

# A jump is the plain difference between two frames, and novelty what block matching leaves of it.
# Both are in standard deviations of the picture. Unrelated pictures have a novelty of about 0.9.
LEAST_JUMP = 0.15
STANDS_OUT = 1.2  # times the usual jump
WHOLE_JUMP = 0.9  # nothing stayed in place, so no cut could stand out
LEAST_NOVELTY = 0.4
NOVELTY_OVER_MOTION = 0.2
FLAT = 4.0  # levels of luma; a picture that varies less has only noise to show
FADE_STEPS = 2  # a cut to or from a flat picture changes the light by more than so many
BLOCKS = 4, 3  # across and down
SEARCH = 6  # pixels each way


@dataclass(frozen=True, slots=True)
class _Frame:
    time_ms: int
    luma: Luma
    shapes: NDArray[np.float32]  # the luma, standardised
    jump: float  # from the frame before


class CutFinder:
    def __init__(self) -> None:
        self.cuts: list[int] = []
        self._frames: deque[_Frame] = deque(maxlen=2 * REACH + 1)
        self._just_cut = False

    def add(self, time_ms: int, luma: Luma) -> bool:
        """Take the next frame. Says whether a shot began REACH frames before it."""
        frames, shapes = self._frames, _standardised(luma)
        jump = _difference(frames[-1].shapes, shapes) if frames else 0
        frames.append(_Frame(time_ms, luma, shapes, jump))
        return self._judge(len(frames) - 1 - REACH)

    def finish(self) -> None:
        for index in range(len(self._frames) - REACH, len(self._frames)):
            self._judge(index)

    def _judge(self, index: int) -> bool:
        # Interlacing and changes of frame rate blend one frame from both shots. That is one cut.
        self._just_cut = index > 0 and not self._just_cut and self._begins_shot(index)
        if self._just_cut:
            self.cuts.append(self._frames[index].time_ms)
        return self._just_cut

    def _begins_shot(self, index: int) -> bool:
        if self._frames[index].jump < LEAST_JUMP:
            return False
        frames = list(self._frames)
        steps = list(pairwise(frames))
        old, new = steps.pop(index - 1)
        # The largest may be another cut. The second is motion, even if drawn on twos or threes.
        usual = sorted(steps, key=lambda each: each[1].jump)[-2:-1]
        if any(new.jump < min(STANDS_OUT * moved.jump, WHOLE_JUMP) for _, moved in usual):
            return False
        novelty = _novelty(old, new)
        if novelty < LEAST_NOVELTY or _ends_fade(old, new, steps):
            return False
        motion = max((_novelty(*step) for step in usual), default=0)
        if novelty < motion + NOVELTY_OVER_MOTION:
            return False
        # Across a flash, some frames on either side still match.
        across = *product([old], frames[index + 1 :]), *product(frames[: index - 1], [new])
        return all(_novelty(*pair) >= max(LEAST_NOVELTY, motion) for pair in across)


def _difference(old: NDArray[Any], new: NDArray[Any]) -> float:
    return cv2.norm(old, new, cv2.NORM_L1) / old.size


def _ends_fade(old: _Frame, new: _Frame, around: list[tuple[_Frame, _Frame]]) -> bool:
    """The shapes vanish all at once there, but the light changes no faster than it did."""
    area = within_bars(np.maximum(old.luma, new.luma))
    if min(old.luma[area].std(), new.luma[area].std()) >= FLAT:
        return False
    changes = sorted(_difference(first.luma, second.luma) for first, second in around)
    return _difference(old.luma, new.luma) < max([FLAT, *(FADE_STEPS * c for c in changes[-2:-1])])


def _novelty(old: _Frame, new: _Frame) -> float:
    """How far the blocks of each picture are from their best matches in the other."""
    area = within_bars(np.maximum(old.luma, new.luma))
    first, second = _standardised(old.luma[area]), _standardised(new.luma[area])
    return max(_unmatched(first, second), _unmatched(second, first))


def _standardised(luma: Luma) -> NDArray[np.float32]:
    """The same whatever the brightness and contrast."""
    mean, deviation = (each.item() for each in cv2.meanStdDev(luma))
    return np.asarray((luma.astype(np.float32) - mean) / max(deviation, FLAT))


def _unmatched(picture: NDArray[np.float32], other: NDArray[np.float32]) -> float:
    padded = np.pad(other, SEARCH, mode="edge")
    height, width = picture.shape[0] // BLOCKS[1], picture.shape[1] // BLOCKS[0]
    errors = []
    for left, top in product(range(BLOCKS[0]), range(BLOCKS[1])):
        x, y = left * width, top * height
        block = picture[y : y + height, x : x + width]
        around = padded[y : y + height + 2 * SEARCH, x : x + width + 2 * SEARCH]
        errors.append(abs(cv2.matchTemplate(around, block, cv2.TM_SQDIFF).min()) / block.size)
    return float(np.sqrt(errors).mean())
