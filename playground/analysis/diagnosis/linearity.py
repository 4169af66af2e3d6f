"""Tests whether a problem is certainly too much for a linear model."""

from itertools import combinations
from weakref import WeakKeyDictionary

import numpy as np

from playground.data.coding import class_of
from playground.data.problem import SOLVED_R2, Problem
from playground.nn.arrays import Array


def with_bias_input(x: Array) -> Array:
    """Return the inputs and a column of 1s, which makes the bias one more weight."""
    return np.column_stack([x, np.ones(len(x))])


def _no_line_splits(x: Array, side: Array, enough: float) -> bool:
    """Tell whether no line can separate the two sides (±1), and even the best is well off.

    True only if that is certain.

    Fit net = side by least squares, again and again, to the points that fall short of it. When
    those stay the same, Σ shortfall² is at its least, and that would be 0 if any line split them.
    """
    signed = with_bias_input(x) * side[:, None]
    short = np.ones(len(x), dtype=bool)
    for _ in range(50):
        margins = signed @ np.linalg.lstsq(signed[short], np.ones(short.sum()))[0]
        if margins.min() > 1e-9:
            break
        if np.array_equal(short, margins < 1):
            return bool(np.mean(margins > 1e-9) < enough)
        short = margins < 1
    return False


def _no_line_fits(x: Array, y: Array) -> bool:
    """Tell whether no line fits well enough. Least squares gives the best R² that any line has."""
    design = with_bias_input(x)
    errors = design @ np.linalg.lstsq(design, y)[0] - y
    return bool(((errors**2).mean(axis=0) > (1 - SOLVED_R2) * y.var(axis=0) + 1e-12).any())


def _is_beyond_a_line(problem: Problem) -> bool:
    x, y = problem.train.x, problem.train.y
    if not problem.classifies:
        return problem.output == "linear" and _no_line_fits(x, y)
    if problem.dataset.image_side:  # a line splits each pair of digits, which takes long to find
        return False
    labels = class_of(y, problem.output)
    for one, other in combinations(set(labels), 2):
        pair = np.isin(labels, (one, other))
        side = np.where(labels[pair] == one, 1.0, -1.0)
        if _no_line_splits(x[pair], side, problem.solved_accuracy):
            return True
    return False


_BEYOND_A_LINE: WeakKeyDictionary[Problem, bool] = WeakKeyDictionary()


def beyond_a_line(problem: Problem) -> bool:
    """Tell whether the training examples are certainly too much for a linear model."""
    if problem not in _BEYOND_A_LINE:
        _BEYOND_A_LINE[problem] = _is_beyond_a_line(problem)
    return _BEYOND_A_LINE[problem]
