"""Finds the hard cuts in a stream of thumbnails.

A cut is a jump that stands out from the frames around it, that the picture does not come back
from as it does after a flash, and that neither motion nor a change of light explains.
"""

from collections import deque
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from dubeditor.media.bars import Luma, within_bars

THUMBNAIL = 64, 36  # width and height
REACH = 5  # frames compared on each side of a jump, and so the longest flash

# Jumps are mean absolute differences of luma, from 0 to 255.
LEAST_JUMP = 3.0
STANDS_OUT = 1.3  # times the jumps around it
COMES_BACK = 0.5  # of the jump
# Novelty is what block matching leaves unexplained, in standard deviations of the picture.
LEAST_NOVELTY = 0.3
NOVELTY_STANDS_OUT = 1.5
FLAT = 4.0  # a picture with less spread than this has no detail to match, only noise
BLOCKS = 4, 3  # across and down
SEARCH = 6  # pixels each way


@dataclass(frozen=True, slots=True)
class _Frame:
    time_ms: int
    luma: Luma
    jump: float  # from the frame before


class CutFinder:
    def __init__(self) -> None:
        self.cuts: list[int] = []
        self._frames: deque[_Frame] = deque(maxlen=2 * REACH + 1)
        self._just_cut = False

    def add(self, time_ms: int, luma: Luma) -> bool:
        """Take the next frame. Says whether a shot began REACH frames before it."""
        frames = self._frames
        frames.append(_Frame(time_ms, luma, _jump(frames[-1].luma, luma) if frames else 0))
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
        jump = self._frames[index].jump
        if jump < LEAST_JUMP:
            return False
        frames = list(self._frames)
        others = sorted(set(range(1, len(frames))) - {index}, key=lambda i: frames[i].jump)
        # The largest may be another cut. The second is motion, even if drawn on twos or threes.
        usual = others[-2:-1]
        if any(jump < STANDS_OUT * frames[i].jump for i in usual):
            return False
        pairs = product(frames[:index], frames[index:])
        if any(_jump(old.luma, new.luma) < COMES_BACK * jump for old, new in pairs):
            return False
        novelty, *of_motion = (
            _novelty(frames[i - 1].luma, frames[i].luma) for i in (index, *usual)
        )
        return novelty >= max([LEAST_NOVELTY, *(NOVELTY_STANDS_OUT * each for each in of_motion)])


def _jump(old: Luma, new: Luma) -> float:
    return cv2.norm(old, new, cv2.NORM_L1) / old.size


def _novelty(old: Luma, new: Luma) -> float:
    """How far the blocks of each picture are from their best matches in the other."""
    area = within_bars(np.maximum(old, new))
    first, second = _standardised(old[area]), _standardised(new[area])
    return max(_unmatched(first, second), _unmatched(second, first))


def _standardised(luma: Luma) -> NDArray[np.float32]:
    """The same whatever the brightness and contrast."""
    return np.asarray((luma - luma.mean()) / max(float(luma.std()), FLAT), np.float32)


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
