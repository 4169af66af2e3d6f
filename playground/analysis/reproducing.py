"""Training each hand-in again, to see whether its settings and its epoch give its weights."""

from collections.abc import Sequence
from dataclasses import replace

from playground.analysis.marking import Mark
from playground.analysis.workload import Workload
from playground.experiment.run import Run


class Reproduction:
    """Marks that fill in as `work` advances."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._marks = marks
        handed = {row: mark.handed for row, mark in enumerate(marks) if mark.handed}
        self.work: Workload[int, bool] = Workload(_arrives)
        self.work.want(
            {row: each.so_far.with_weights(each.weights) for row, each in handed.items()},
            until={row: each.weights.epoch for row, each in handed.items()},
        )

    @property
    def marks(self) -> list[Mark]:
        found = self.work.results
        return [replace(mark, reproduced=found.get(row)) for row, mark in enumerate(self._marks)]


def _arrives(run: Run) -> bool:
    """A run that is given weights for an epoch notes whether it came to others by itself."""
    return run.last_epoch == run.experiment.weights[-1].epoch and not run.drifted
