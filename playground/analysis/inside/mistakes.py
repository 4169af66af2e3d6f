"""Where a network goes wrong: which classes it confuses, or how far off its answers are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.data.coding import class_of
from playground.data.problem import Examples, Problem
from playground.experiment.running.scheduler import ALONE, Scheduler
from playground.nn.arrays import Array
from playground.nn.model import Model

PIECE = 1000  # examples in one turn


class Residuals(NamedTuple):
    """One target's answers ŷ and errors y − ŷ, in the data's own units."""

    answers: Array
    errors: Array

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean(self.errors**2)))


def confusion(
    problem: Problem, model: Model, examples: Examples, scheduler: Scheduler = ALONE
) -> NDArray[np.intp]:
    """Count the confusion matrix. `counts[i, j]` examples of class i are taken for class j."""
    classes = len(problem.dataset.classes)
    truths = class_of(examples.scored(examples.y), problem.output).astype(int)
    outputs = examples.scored(_outputs(model, examples, scheduler))
    answers = class_of(outputs, problem.output).astype(int)
    return np.bincount(truths * classes + answers, minlength=classes**2).reshape(classes, classes)


def residuals(
    problem: Problem, model: Model, examples: Examples, target: int, scheduler: Scheduler = ALONE
) -> Residuals:
    answers = problem.target_scaling.undo(_outputs(model, examples, scheduler))[:, target]
    return Residuals(answers, problem.dataset.targets[examples.rows, target] - answers)


def _outputs(model: Model, examples: Examples, scheduler: Scheduler) -> Array:
    pieces = []
    with scheduler.turn():
        for first in range(0, len(examples), PIECE):
            pieces.append(model.predict(examples.x[first : first + PIECE]))
            scheduler.give_way()
    return np.concatenate(pieces)
