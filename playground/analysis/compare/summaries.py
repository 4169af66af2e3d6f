"""What the seeds of a sweep say together: counts, medians and quartiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from playground.analysis.compare.sweeps import Cell, Sweep, Trial
from playground.analysis.compare.workload import Outcome, Verdict
from playground.nn.arrays import Array

VERDICTS: tuple[Verdict, ...] = ("diverged", "slow", "converged")  # worst first
CURVE_POINTS = 250


class Spread(NamedTuple):
    """The quartiles: half of the values lie between `low` and `high`."""

    low: float
    median: float
    high: float

    @classmethod
    def of(cls, values: ArrayLike) -> Self | None:
        numbers = np.asarray(values, dtype=float)
        if not numbers.size or np.isnan(numbers).any():
            return None
        return cls(*np.percentile(numbers, (25, 50, 75)).tolist())


@dataclass(frozen=True)
class Summary:
    """The seeds of one cell that have finished."""

    outcomes: Sequence[Outcome]

    def count(self, verdict: Verdict) -> int:
        return sum(outcome.verdict == verdict for outcome in self.outcomes)

    @property
    def verdict(self) -> Verdict:
        """What most seeds did. A tie goes to the worse."""
        return max(VERDICTS, key=self.count)

    @property
    def stable(self) -> list[Outcome]:
        """The runs that did not diverge.

        Only they have a final loss, so the losses below are theirs.
        """
        return [outcome for outcome in self.outcomes if outcome.verdict != "diverged"]

    @property
    def loss(self) -> Spread | None:
        return Spread.of([outcome.last.loss for outcome in self.stable])

    @property
    def test_loss(self) -> Spread | None:
        return Spread.of([outcome.last.test_loss for outcome in self.stable])

    @property
    def epochs_to_solve(self) -> Spread | None:
        return Spread.of([each.solved_at for each in self.outcomes if each.solved_at is not None])

    def curves(self) -> tuple[Array, Array]:
        """Return some epochs, and the loss's quartiles at each.

        A stopped run keeps its last loss.
        """
        last = max(outcome.epoch for outcome in self.stable)
        epochs = np.unique(np.linspace(0, last, CURVE_POINTS).round())
        losses = [each.losses.take(epochs.astype(int), mode="clip") for each in self.stable]
        return epochs, np.percentile(losses, (25, 50, 75), axis=0)


def summarise(sweep: Sweep, outcomes: Mapping[Trial, Outcome]) -> dict[Cell, Summary]:
    """Return the cells that have any result so far, in the sweep's order."""
    found: dict[Cell, list[Outcome]] = {cell: [] for cell in sweep.cells}
    for (cell, _seed), outcome in outcomes.items():
        found[cell].append(outcome)
    return {cell: Summary(each) for cell, each in found.items() if each}
