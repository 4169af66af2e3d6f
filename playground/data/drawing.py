"""Points drawn by hand. Each stroke gives a new dataset."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.data.dataset import Dataset, padded_span
from playground.data.own import checked
from playground.data.toys import AXIS, PLANE
from playground.errors import BadInputError
from playground.nn.arrays import Array

DECIMALS = 2  # finer than a click, and short enough for hundreds of points to fit a link
ERASER = 0.05  # its reach, as a share of the figure's side


def blank(*, curve: bool) -> Dataset:
    """Return an empty plane for two classes, or empty axes for a regression."""
    if curve:
        return Dataset(np.empty((0, 1)), np.empty((0, 1)), AXIS, target_span=(-3.0, 3.0))
    return Dataset(np.empty((0, 2)), np.empty((0, 1)), PLANE, classes=("0", "1"))


def traced(toy: Dataset) -> Dataset:
    """Return a toy dataset as drawn points. A curve gets room to draw above and below it."""
    targets = _rounded(toy.targets[:, :1])
    low, high = padded_span(targets, 0.5 if len(toy.columns) == 1 else 0.0)
    span = None if toy.classes else (round(low, DECIMALS), round(high, DECIMALS))
    inputs = _rounded(toy.inputs)
    return Dataset(inputs, targets, toy.columns, classes=toy.classes, target_span=span)


def with_point(dataset: Dataset, inputs: list[float], target: float) -> Dataset:
    """Add a point. The target is a value, or a class. The class after the last is a new one."""
    if len(inputs) != len(dataset.columns):
        raise BadInputError("A point needs one value for each input.")
    classes = dataset.classes
    if classes and target == len(classes):
        classes = (*classes, str(len(classes)))
    return checked(
        replace(
            dataset,
            inputs=np.vstack([dataset.inputs, _rounded(inputs)]),
            targets=np.vstack([dataset.targets, _rounded([target])]),
            classes=classes,
        )
    )


def without_point(dataset: Dataset, across: float, up: float) -> Dataset:
    """Erase the point nearest to this place on the figure."""
    points = np.column_stack([dataset.inputs, dataset.targets])[:, :2]
    up_span = dataset.span(1) if len(dataset.columns) > 1 else dataset.target_span or (0, 1)
    sides = np.ptp([dataset.span(0), up_span], axis=1)
    distances = np.hypot(*((points - [across, up]) / sides).T)
    if not (distances <= ERASER).any():
        raise BadInputError("There is no point there to erase.")
    kept = np.arange(len(points)) != distances.argmin()
    return replace(dataset, inputs=dataset.inputs[kept], targets=dataset.targets[kept])


def _rounded(values: ArrayLike) -> Array:
    """Round a coordinate. Adding 0 turns −0 into 0."""
    rounded: Array = np.asarray(values, dtype=float).round(DECIMALS) + 0.0
    return rounded
