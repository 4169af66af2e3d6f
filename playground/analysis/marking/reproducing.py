"""Training each hand-in again, to see whether its settings and its epoch give its weights."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

from playground.analysis.marking.marking import HandIn, Mark
from playground.analysis.marking.rounding import RETRAININGS, Arrival, Finding, judge
from playground.errors import BadInputError
from playground.experiment.running.retraining import Retraining
from playground.experiment.running.scheduler import ALONE, Scheduler

CLASS_SECONDS = 600.0  # of training, for all the hand-ins together
TURN_SECONDS = 5.0  # after this long, a hand-in lets the others go first


@dataclass
class _Check:
    """A hand-in that is waiting for its turn."""

    handed: HandIn
    rows: list[int]  # all those that hold it
    arrivals: list[Arrival] = field(default_factory=list)
    retraining: Retraining | None = None  # part trained

    @property
    def retrainings(self) -> float:
        trained = self.retraining.last_epoch if self.retraining else 0
        return len(self.arrivals) + trained / max(self.handed.weights.epoch, 1)


class Reproduction:
    """Marks that fill in as it advances.

    Identical hand-ins are trained once, and the shortest go first. One that is slow, or that needs
    nudged retrainings, goes to the back of the queue, so that it cannot use up the others' time.
    """

    def __init__(self, marks: Sequence[Mark], scheduler: Scheduler = ALONE) -> None:
        self.marks, self.scheduler, self.cancelled = list(marks), scheduler, False
        rows: dict[HandIn, list[int]] = defaultdict(list)
        for row, mark in enumerate(marks):
            if mark.handed:
                rows[HandIn(mark.handed.so_far, mark.handed.weights)].append(row)
        self._queue = deque(_Check(handed, rows[handed]) for handed in sorted(rows, key=_cost))
        self.total = len(self._queue)
        self._turn_seconds, self._seconds_left = 0.0, CLASS_SECONDS

    @property
    def done(self) -> int:
        return self.total - len(self._queue)

    @property
    def busy(self) -> bool:
        return bool(self._queue) and not self.cancelled

    @property
    def progress(self) -> float:
        """From 0 to 1, as if each waiting hand-in will need every retraining."""
        retrainings = sum(check.retrainings for check in self._queue)
        return (self.done + retrainings / RETRAININGS) / self.total if self.total else 1.0

    def advance(self, seconds: float) -> None:
        """Train for about this long. Once the class's time is up, give up on the rest."""
        deadline = perf_counter() + seconds
        while self.busy:
            try:
                self._train(self._queue[0], deadline - perf_counter())
            except BadInputError as error:
                self._finish(problem=str(error))
            while self._seconds_left <= 0 and self._queue:
                self._finish(timed_out=True)
            if perf_counter() >= deadline:
                return

    def _train(self, check: _Check, seconds: float) -> None:
        (experiment, weights), started = check.handed, self.scheduler.clock()
        if check.retraining is None:
            kept = experiment.with_weights(weights)
            check.retraining = Retraining(kept, len(check.arrivals), self.scheduler)
        retraining, seconds = check.retraining, min(seconds, TURN_SECONDS - self._turn_seconds)
        has_ended = retraining.seek(weights.epoch, seconds) == weights.epoch
        spent = self.scheduler.clock() - started
        self._turn_seconds += spent
        self._seconds_left -= spent
        if has_ended or retraining.stop_reason:
            self._judge(check, retraining)
        elif self._turn_seconds >= TURN_SECONDS:
            self._queue.append(self._end_turn())

    def _judge(self, check: _Check, retraining: Retraining) -> None:
        mark, weights = self.marks[check.rows[0]], np.array(check.handed.weights.values)
        check.arrivals.append(Arrival.of(retraining, mark.goal))
        check.retraining = None
        if finding := judge(weights, check.arrivals, meets_goal=not mark.missed):
            self._finish(finding=finding)
        elif len(check.arrivals) == 1:
            self._queue.append(self._end_turn())

    def _end_turn(self) -> _Check:
        self._turn_seconds = 0.0
        return self._queue.popleft()

    def _finish(
        self, finding: Finding | None = None, problem: str = "", *, timed_out: bool = False
    ) -> None:
        """Complete the marks of the first hand-in in the queue."""
        for row in self._end_turn().rows:
            mark = self.marks[row]
            self.marks[row] = replace(mark, finding=finding, problem=problem, timed_out=timed_out)


def _cost(handed: HandIn) -> float:
    """Estimate the work as updates times layers, which is enough to put runs in order."""
    settings, own = handed.experiment.settings, handed.experiment.own
    examples = (len(own.inputs) if own else settings.points) * settings.train_share
    updates = 1 if settings.batch == "full" else max(examples / settings.batch, 1)
    return handed.weights.epoch * updates * (len(settings.hidden) + 1)
