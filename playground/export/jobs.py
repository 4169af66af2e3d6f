"""The files that are slow to make, as functions of values that can be sent to another process."""

from collections.abc import Callable
from dataclasses import replace

from playground.experiment.experiment import Experiment
from playground.experiment.formats.saved import Saved
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.export.replay import ReplayPart, lesson_parts, replay_file
from playground.export.results import predictions_csv
from playground.lessons.lesson import find_lesson
from playground.workspace.workspace import Workspace


def saved_predictions(saved: Saved) -> bytes:
    """Write the predictions of the saved weights. A run that starts from them needs no training."""
    start = replace(saved.weights, epoch=0)
    return predictions_csv(Run(replace(saved.experiment, changes=(), weights=(start,))), 0)


def run_replay(experiment: Experiment, view: View, progress: Callable[[float], object]) -> bytes:
    return replay_file([ReplayPart(Workspace(experiment, view))], "Backprop Playground", progress)


def lesson_replay(view: View, progress: Callable[[float], object]) -> bytes:
    lesson = find_lesson(view.lesson)
    return replay_file(lesson_parts(lesson), lesson.title, progress)
