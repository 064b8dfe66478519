"""Between times and places on the screen."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scale:
    start_ms: float  # at `left`
    ms_per_pixel: float
    left: int
    right: int

    @property
    def end_ms(self) -> float:
        return self.ms_at(self.right)

    def x_of(self, ms: float) -> float:
        return self.left + (ms - self.start_ms) / self.ms_per_pixel

    def ms_at(self, x: float) -> float:
        return self.start_ms + (x - self.left) * self.ms_per_pixel

    def shows(self, ms: float) -> bool:
        return self.start_ms <= ms <= self.end_ms
