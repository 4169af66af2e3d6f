"""Where a network goes wrong: which classes it confuses, or how far off its answers are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.data.coding import class_of
from playground.data.problem import Examples, Problem
from playground.nn.arrays import Array
from playground.nn.model import Model


class Residuals(NamedTuple):
    """One target's answers ŷ and errors y − ŷ, in the data's own units."""

    answers: Array
    errors: Array

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean(self.errors**2)))


def confusion(problem: Problem, model: Model, examples: Examples) -> NDArray[np.intp]:
    """Count the confusion matrix. `counts[i, j]` examples of class i are taken for class j."""
    classes = len(problem.dataset.classes)
    truths = class_of(examples.scored(examples.y), problem.output).astype(int)
    outputs = examples.scored(model.predict(examples.x))
    answers = class_of(outputs, problem.output).astype(int)
    return np.bincount(truths * classes + answers, minlength=classes**2).reshape(classes, classes)


def residuals(problem: Problem, model: Model, examples: Examples, target: int) -> Residuals:
    answers = problem.target_scaling.undo(model.predict(examples.x))[:, target]
    return Residuals(answers, problem.dataset.targets[examples.rows, target] - answers)
