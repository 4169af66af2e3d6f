"""Training each hand-in again, to see whether its settings and its epoch give its weights."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

from playground.analysis.marking.marking import HandIn, Mark
from playground.analysis.marking.rounding import REPLAYS, Arrival, Finding, judge
from playground.errors import BadInputError
from playground.experiment.running.replay import Replay
from playground.experiment.running.scheduler import ALONE, Scheduler

CLASS_SECONDS = 600.0  # of training, for all the hand-ins together
HAND_IN_SECONDS = 30.0  # a replay may take this long, or its share of the time left if that is more


@dataclass
class _Check:
    """A hand-in that is waiting for its next replay."""

    row: int
    handed: HandIn
    arrivals: list[Arrival] = field(default_factory=list)


class Reproduction:
    """Marks that fill in as it advances.

    The shortest runs go first, and each replay has a deadline. A hand-in that needs nudged replays
    goes to the back of the queue, so that it cannot use up the time of those that need just one.
    """

    def __init__(self, marks: Sequence[Mark], scheduler: Scheduler = ALONE) -> None:
        self.marks, self.scheduler, self.cancelled = list(marks), scheduler, False
        checks = (_Check(row, mark.handed) for row, mark in enumerate(marks) if mark.handed)
        self._queue = sorted(checks, key=lambda check: _cost(check.handed))
        self.total = len(self._queue)
        self._replay: Replay | None = None  # of the first in the queue, part trained
        self._replay_seconds, self._seconds_left = 0.0, CLASS_SECONDS

    @property
    def done(self) -> int:
        return self.total - len(self._queue)

    @property
    def busy(self) -> bool:
        return bool(self._queue) and not self.cancelled

    @property
    def progress(self) -> float:
        """From 0 to 1, as if each waiting hand-in will need every replay."""
        replays: float = sum(len(check.arrivals) for check in self._queue)
        if self._replay:
            replays += self._replay.last_epoch / max(self._queue[0].handed.weights.epoch, 1)
        return (self.done + replays / REPLAYS) / self.total if self.total else 1.0

    def advance(self, seconds: float) -> None:
        """Train for about this long, and give up on whatever runs out of time."""
        deadline = perf_counter() + seconds
        while self.busy:
            check = self._queue[0]
            try:
                self._train(check, deadline - perf_counter())
            except BadInputError as error:
                self._finish(problem=str(error))
            while self._seconds_left <= 0 and self._queue:
                self._finish(timed_out=True)
            if perf_counter() >= deadline:
                return

    def _train(self, check: _Check, seconds: float) -> None:
        handed, started = check.handed, self.scheduler.clock()
        if self._replay is None:
            experiment = handed.so_far.with_weights(handed.weights)
            self._replay = Replay(experiment, len(check.arrivals), self.scheduler)
            self._replay_seconds = 0.0
        replay = self._replay
        has_ended = replay.seek(handed.weights.epoch, seconds) == handed.weights.epoch
        spent = self.scheduler.clock() - started
        self._replay_seconds += spent
        self._seconds_left -= spent
        sharing = sum(not each.arrivals for each in self._queue) or len(self._queue)
        share = (self._seconds_left + self._replay_seconds) / sharing
        if has_ended or replay.stop_reason:
            self._judge(check, replay)
        elif self._replay_seconds >= max(share, HAND_IN_SECONDS):
            self._finish(timed_out=True)

    def _judge(self, check: _Check, replay: Replay) -> None:
        mark, weights = self.marks[check.row], np.array(check.handed.weights.values)
        check.arrivals.append(Arrival.of(replay, mark.goal))
        self._replay = None
        if finding := judge(weights, check.arrivals, meets_goal=not mark.missed):
            self._finish(finding=finding)
        elif len(check.arrivals) == 1:
            self._queue.append(self._queue.pop(0))

    def _finish(
        self, finding: Finding | None = None, problem: str = "", *, timed_out: bool = False
    ) -> None:
        """Complete the mark of the first hand-in in the queue."""
        row, self._replay = self._queue.pop(0).row, None
        mark = self.marks[row]
        self.marks[row] = replace(mark, finding=finding, problem=problem, timed_out=timed_out)


def _cost(handed: HandIn) -> float:
    """Estimate the work as updates times layers, which is enough to put runs in order."""
    settings, own = handed.experiment.settings, handed.experiment.own
    examples = (len(own.inputs) if own else settings.points) * settings.train_share
    updates = 1 if settings.batch == "full" else max(examples / settings.batch, 1)
    return handed.weights.epoch * updates * (len(settings.hidden) + 1)
