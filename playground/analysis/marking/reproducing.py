"""Training each hand-in again, to see whether its settings and its epoch give its weights."""

from collections.abc import Sequence
from dataclasses import replace

from playground.analysis.compare.workload import Workload
from playground.analysis.marking.marking import HandIn, Mark
from playground.experiment.running.run import Run
from playground.experiment.running.scheduler import ALONE, Scheduler

CLASS_SECONDS = 600.0  # of training, for all the hand-ins together
HAND_IN_SECONDS = 30.0  # each may take this long, or its share of the time left if that is more


class Reproduction(Workload[int, bool]):
    """Marks that fill in as it advances. The shortest runs go first, and each has a deadline."""

    def __init__(self, marks: Sequence[Mark], scheduler: Scheduler = ALONE) -> None:
        super().__init__(_arrives, scheduler)
        self._marks = marks
        handed = {row: mark.handed for row, mark in enumerate(marks) if mark.handed}
        self._rows = sorted(handed, key=lambda row: _cost(handed[row]))
        self._seconds = dict.fromkeys(handed, 0.0)
        self._late: set[int] = set()
        self.want(
            {row: handed[row].so_far.with_weights(handed[row].weights) for row in self._rows},
            until={row: each.weights.epoch for row, each in handed.items()},
        )

    def advance(self, seconds: float) -> None:
        """Train for about this long, then give up on whatever has run out of time."""
        if not self.busy:
            return
        row, started = self._waiting()[0], self.scheduler.clock()
        super().advance(seconds)
        self._seconds[row] += self.scheduler.clock() - started
        left, waiting = CLASS_SECONDS - sum(self._seconds.values()), self._waiting()
        if left <= 0:
            self._give_up(waiting)
        elif row in waiting:
            share = (left + self._seconds[row]) / len(waiting)
            if self._seconds[row] >= max(share, HAND_IN_SECONDS):
                self._give_up([row])

    def _waiting(self) -> list[int]:
        return [row for row in self._rows if row not in self.results and row not in self.refusals]

    def _give_up(self, rows: Sequence[int]) -> None:
        self._late.update(rows)
        self.refusals.update(dict.fromkeys(rows, "Out of time."))

    @property
    def marks(self) -> list[Mark]:
        return [self._checked(row, mark) for row, mark in enumerate(self._marks)]

    def _checked(self, row: int, mark: Mark) -> Mark:
        if row in self._late:
            return replace(mark, timed_out=True)
        problem = self.refusals.get(row, mark.problem)
        return replace(mark, problem=problem, reproduced=self.results.get(row))


def _cost(handed: HandIn) -> float:
    """Estimate the work as updates times layers, which is enough to put runs in order."""
    settings, own = handed.experiment.settings, handed.experiment.own
    examples = (len(own.inputs) if own else settings.points) * settings.train_share
    updates = 1 if settings.batch == "full" else max(examples / settings.batch, 1)
    return handed.weights.epoch * updates * (len(settings.hidden) + 1)


def _arrives(run: Run) -> bool:
    """Tell whether the replay arrives at the handed-in weights.

    A run that is given weights for an epoch notes whether it came to others by itself.
    """
    return run.last_epoch == run.experiment.weights[-1].epoch and not run.drifted
