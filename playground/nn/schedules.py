"""Decay: how η falls from its starting value to a final one."""

from collections.abc import Callable
from dataclasses import dataclass


def _exponential(t: int, epochs: int) -> float:
    return t / max(epochs - 1, 1)


def _late(t: int, epochs: int) -> float:
    held = max(7 * epochs // 10, 1)
    return max(t + 1 - held, 0) / max(epochs - held, 1)


def _step(t: int, epochs: int) -> float:
    levels = min(epochs, 4)
    return (levels * t // epochs) / max(levels - 1, 1)


# How far epoch t has come from the starting η (0) to the final η (1), on a logarithmic scale.
DECAYS: dict[str, Callable[[int, int], float]] = {
    "none": lambda _t, _epochs: 0.0,
    "exponential": _exponential,
    "late": _late,
    "step": _step,
}


@dataclass(frozen=True)
class Schedule:
    """η for the epochs that follow the frame `first`, up to the frame `last`."""

    decay: str
    start: float
    final: float
    first: int
    last: int

    @property
    def epochs(self) -> int:
        return max(self.last - self.first, 1)

    def eta(self, epoch: int) -> float:
        """Return the η that trains from frame `epoch` to the next. It never rises."""
        t = min(epoch - self.first, self.epochs - 1)
        ratio = min(self.final / self.start, 1.0)
        return float(self.start * ratio ** DECAYS[self.decay](t, self.epochs))

    @property
    def falls(self) -> int:
        """How many times η is multiplied by d on the way down."""
        progress = DECAYS[self.decay]
        return max(len({progress(t, self.epochs) for t in range(self.epochs)}) - 1, 1)

    @property
    def factor(self) -> float:
        """d, by which η is multiplied each time it falls: η_t = η₀ dᵗ for exponential decay."""
        return float((self.eta(self.last) / self.start) ** (1 / self.falls))

    def final_for(self, factor: float) -> float:
        """Return the final η that a given d leads to."""
        return self.start * factor**self.falls
