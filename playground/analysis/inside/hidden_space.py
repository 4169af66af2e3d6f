"""The examples and a grid as one hidden layer sees them: each unit's output is a coordinate."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.analysis.inside.directions import main_directions, share_shown
from playground.experiment.running.scheduler import ALONE, Scheduler
from playground.nn.arrays import Array
from playground.nn.model import Model


@dataclass(frozen=True, eq=False)
class HiddenSpace:
    """A layer of one or two units is shown whole, and a wider one from the most telling side."""

    axes: Literal["unit", "units", "output", "main"]
    points: Array  # (examples, 2)
    grid: Array  # (lines, steps, 2)
    share: float  # of the examples' variance, how much is in view
    boundary: Array | None  # (a, b, c): the answer is class 1 where a·across + b·up + c > 0


def hidden_space(
    model: Model, layer: int, x: Array, grid: Array, *, classify: bool, scheduler: Scheduler = ALONE
) -> HiddenSpace:
    """Map the examples and a grid into a hidden layer's space.

    `layer` counts from 0. `grid` is lines of inputs, as (lines, steps, input units).
    """
    with scheduler.turn():
        points = model.hidden_outputs(x)[layer]
        scheduler.give_way()
        lines = model.hidden_outputs(grid.reshape(-1, grid.shape[-1]))[layer]
    units = points.shape[1]
    reading = _reading(model, classify) if layer == len(model.layers) - 2 else None

    axes: Literal["unit", "units", "output", "main"]
    if units <= 2:
        axes, directions = "unit" if units == 1 else "units", np.eye(2, units)
    elif reading is None:
        axes, directions = "main", main_directions(points)
    else:
        axes, directions = "output", _along(reading[:-1], points)

    boundary = None
    if classify and reading is not None:  # its weights lie in view, so the line is exact
        boundary = np.append(directions @ reading[:-1], reading[-1])
    seen = (lines @ directions.T).reshape(*grid.shape[:2], 2)
    return HiddenSpace(axes, points @ directions.T, seen, share_shown(points, directions), boundary)


def _reading(model: Model, classify: bool) -> Array | None:
    """Return the weights, then the bias, of the sum that decides the answer, if just one does."""
    units = np.column_stack(model.layers[-1])  # (outputs, weights + 1)
    if len(units) > (2 if classify else 1):
        return None
    reading: Array = units[1] - units[0] if len(units) == 2 else units[0]
    if len(units) == 1:
        reading[-1] -= model.output.boundary_net
    return reading if np.linalg.norm(reading[:-1]) else None


def _along(weights: Array, points: Array) -> Array:
    """Return the weights' own direction, then the main direction of what they ignore."""
    across = weights / np.linalg.norm(weights)
    others = np.linalg.svd(across[None, :]).Vh[1:]  # all that is at right angles to it
    return np.array([across, main_directions(points @ others.T)[0] @ others])
