"""Trains the step before a lesson's open step, whose loss curve the player shows as a ghost."""

from playground.errors import BadInputError
from playground.experiment.experiment import Experiment
from playground.experiment.links import read_link
from playground.experiment.running.run import Run
from playground.experiment.running.scheduler import Scheduler
from playground.experiment.settings import MAX_EPOCHS
from playground.experiment.view import View
from playground.lessons.lesson import find_step
from playground.player.frames import SLICE_SECONDS, packed
from playground.player.protocol.frames import Frames


def ghost_experiment(view: View) -> Experiment | None:
    """Return the experiment of the step before, if the open step asks for its curve."""
    try:
        if view.lesson and find_step(view.lesson, view.lesson_step).ghost:
            return read_link(find_step(view.lesson, view.lesson_step - 1).link).experiment
    except BadInputError:  # that step's own card says what is wrong
        pass
    return None


class GhostTrainer:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._run: Run | None = None

    def advance(self, view: View, known: int) -> Frames | None:
        """Train for one slice of time, and return the metrics from epoch `known` on."""
        if (experiment := ghost_experiment(view)) is None:
            return None
        run = self._run
        if run is None or run.experiment != experiment:
            try:
                run = self._run = Run(experiment, scheduler=self._scheduler)
            except BadInputError:
                return None
        run.seek(MAX_EPOCHS, SLICE_SECONDS)
        return packed(run, {}, max(known, 0))
