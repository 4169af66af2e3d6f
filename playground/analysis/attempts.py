"""Measures a frame of a run, to check it against a goal."""

from math import nan

from playground.experiment.goals import Attempt
from playground.experiment.running.metrics import Metrics
from playground.experiment.running.run import Run


def attempt(run: Run, epoch: int, metrics: Metrics | None = None) -> Attempt:
    """Collect what a goal can ask about this epoch. `metrics`, if given, replace the run's own."""
    metrics = metrics or run.metrics(epoch)
    scores, none = (metrics.score, metrics.test_score), (nan, nan)
    losses = metrics.loss, metrics.test_loss
    if not len(run.problem.train):  # a blank canvas has no error, but has learned nothing
        losses = scores = none
    accuracies, rmses = (scores, none) if run.problem.classifies else (none, scores)
    hidden = run.experiment.settings.hidden
    shape = sum(hidden), len(hidden), len(run.problem.inputs)
    return Attempt(*losses, *accuracies, *rmses, *shape, epoch)
