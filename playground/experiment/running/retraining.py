"""A run that notes where its own training arrives, and can imitate another machine."""

import numpy as np

from playground.experiment.experiment import Experiment
from playground.experiment.running.metrics import Metrics
from playground.experiment.running.run import Run
from playground.experiment.running.scheduler import ALONE, Scheduler
from playground.experiment.running.snapshots import Snapshot
from playground.nn.arrays import Array

NUDGE = 1e-13  # of each weight, in each epoch: about a thousand times one rounding error


class Retraining(Run):
    """A run, trained once from its start to the epoch of its last kept weights.

    With a `nudge_seed` other than 0, the last digits of every weight change before each epoch.
    """

    def __init__(
        self, experiment: Experiment, nudge_seed: int = 0, scheduler: Scheduler = ALONE
    ) -> None:
        # What training gave at that epoch, before the kept weights replaced it. If it diverged on
        # the way, these are its last good weights. None if a stop rule ended it sooner.
        self.own_weights: Array | None = None
        self.own_metrics: Metrics | None = None  # None if it diverged, too
        self._nudges = np.random.default_rng(nudge_seed) if nudge_seed else None
        super().__init__(experiment, scheduler=scheduler)

    def _set_weights(self, state: Snapshot) -> None:
        parameters = state.model.parameters
        if state.epoch == self._kept.last_epoch:
            for position, value in self._typed.get(state.epoch, {}).items():
                parameters[position] = value
            self.own_weights = parameters.copy()
            with np.errstate(all="ignore"):
                self.own_metrics = None if self._kept.skipped else self._measure(state)
        super()._set_weights(state)
        if self._nudges:
            parameters *= 1 + self._nudges.uniform(-NUDGE, NUDGE, len(parameters))
