"""The Mistakes panel: a confusion matrix, or each answer against its true value."""

from collections.abc import Callable

import numpy as np

from playground.analysis.inside.mistakes import confusion, residuals
from playground.analysis.inside.trajectory import Work
from playground.data.problem import Examples, Problem
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.figures.inside.mistakes import RIGHT, WRONG, answers_figure, confusion_figure
from playground.figures.plane import Plane
from playground.figures.style import POSITIVE, TEST
from playground.nn.arrays import Array
from playground.nn.model import Model
from playground.nn.recurrent import Recurrent
from playground.player.arrays import as_base64
from playground.player.protocol.inside import MistakesSurvey, Survey

MOST_POINTS = 300  # of the training examples, and again of the test examples


def is_offered(run: Run) -> bool:
    return run.problem.classifies or not isinstance(run.architecture, Recurrent)


def survey(run: Run, view: View, epoch: int) -> Work[Survey]:
    yield  # its axes come from the data alone, so there is little to do
    problem = run.problem
    found: MistakesSurvey = {
        "panel": "mistakes",
        "views": [],
        "lastEpoch": None,
        "inputs": [],
        "truths": [],
        "groups": [],
        "colours": [RIGHT, WRONG],
    }
    if not problem.classifies:
        return _with_points(found, problem, Plane.of(problem, view).target)
    cases = "time steps" if isinstance(run.architecture, Recurrent) else "examples"
    found["views"] = [
        {
            "label": name,
            "sentence": f"The confusion matrix counts the {name.lower()} {cases}: those on the "
            "diagonal are right, and all others are mistakes.",
            "figure": confusion_figure(problem.dataset.classes),
        }
        for name in _parts(problem)
    ]
    return found


def reader(run: Run, view: View) -> Callable[[int, Model], Array]:
    problem, parts = run.problem, _parts(run.problem).values()
    if problem.classifies:
        return lambda _, model: np.ravel([confusion(problem, model, part) for part in parts])
    target = min(view.target, len(problem.dataset.target_names)) - 1
    return lambda _, model: np.array([residuals(problem, model, p, target).rmse for p in parts])


def _parts(problem: Problem) -> dict[str, Examples]:
    parts = {"Training": problem.train, "Test": problem.test}
    return {name: examples for name, examples in parts.items() if len(examples)}


def _with_points(found: MistakesSurvey, problem: Problem, target: int) -> MistakesSurvey:
    parts = problem.train, problem.test
    rows = np.concatenate([part.rows[:MOST_POINTS] for part in parts])
    x = np.vstack([part.x[:MOST_POINTS] for part in parts])
    truths, trained = problem.dataset.targets[rows, target], min(len(problem.train), MOST_POINTS)
    sentence = "Each answer against its true value: the further from the line, the worse"
    sentence += " (test examples are hollow)." if len(problem.test) else "."
    if len(rows) < (total := sum(map(len, parts))):
        sentence += f" {len(rows):,} of {total:,} are drawn."
    figure = answers_figure(truths, problem.dataset.target_names[target])
    return {
        **found,
        "views": [{"label": "", "sentence": sentence, "figure": figure}],
        "inputs": [as_base64(unit) for unit in x.T],
        "truths": truths.tolist(),
        "groups": [
            {"rows": list(range(trained, len(rows))), "colour": TEST, "symbol": "circle-open"},
            {"rows": list(range(trained)), "colour": POSITIVE, "symbol": "circle"},
        ],
    }
