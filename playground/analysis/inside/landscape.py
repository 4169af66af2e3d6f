"""The loss over a plane of parameters, and the path that training took across it."""

from dataclasses import dataclass

import numpy as np

from playground.analysis.diagnosis.linearity import with_bias_input
from playground.analysis.inside.directions import main_directions, share_shown
from playground.analysis.inside.trail import SMALL_NETWORK, Trail
from playground.nn.arrays import Array

MARGIN = 1.3  # the plane is this much wider than the path,
LEAST_REACH = 0.75  # and reaches at least this far from its middle


@dataclass(frozen=True, eq=False)
class Landscape:
    """The loss over a plane of parameters.

    The plane goes through the trail's end, so there its height is the network's real loss.
    """

    across: Array
    up: Array
    losses: Array  # (up, across)
    path: Array  # (epochs, 2)
    share: float  # of the path's variance, how much lies in the plane
    bottom: Array | None  # the lowest point, if the plane is an exact bowl


def over_weights(trail: Trail, first: int, second: int) -> Landscape:
    """Measure the loss as two parameters vary, given by their places in the flat vector."""
    directions = np.zeros((2, trail.parameters.shape[1]))
    directions[0, first] = directions[1, second] = 1.0
    path = trail.parameters[:, [first, second]]
    bottom = _least_squares(trail)[[first, second]] if _is_bowl(trail) else None
    return _survey(trail, directions, path, bottom)


def has_directions(trail: Trail) -> bool:
    """Tell whether the path spans a plane, which takes three different points."""
    return len({point.tobytes() for point in trail.parameters}) >= 3


def over_main_directions(trail: Trail) -> Landscape:
    """Measure the loss over the plane in which the path spreads most.

    Distances are measured from the path's end.
    """
    with trail.scheduler.turn():
        directions = main_directions(trail.parameters)
    return _survey(trail, directions, (trail.parameters - trail.parameters[-1]) @ directions.T)


def steepest_curvature(trail: Trail) -> float:
    """Compute an exact bowl's curvature c.

    It is the largest eigenvalue of the second derivatives, the mean of x xᵀ.
    """
    x = with_bias_input(trail.examples.x)
    return float(np.linalg.eigvalsh(x.T @ x / len(x))[-1])


def _is_bowl(trail: Trail) -> bool:
    """Tell whether the loss is an exact bowl.

    One linear unit with one input has a squared error that is quadratic in w and θ.
    """
    wiring = trail.wiring
    return (wiring.sizes, wiring.output.name, wiring.loss.name) == ((1, 1), "linear", "squared")


def _least_squares(trail: Trail) -> Array:
    best = np.linalg.lstsq(with_bias_input(trail.examples.x), trail.examples.y[:, 0])[0]
    return best.astype(float)


def _survey(trail: Trail, directions: Array, path: Array, bottom: Array | None = None) -> Landscape:
    """Measure the loss on a square grid around the path."""
    size = trail.parameters.shape[1]
    side = 81 if size == 2 else 41 if size <= SMALL_NETWORK else 25  # larger networks are slower
    in_view = path if bottom is None else np.vstack([path, bottom])
    middle = (in_view.min(axis=0) + in_view.max(axis=0)) / 2
    reach = max(MARGIN * np.ptp(in_view, axis=0).max() / 2, LEAST_REACH)
    across, up = (np.linspace(at - reach, at + reach, side) for at in middle)

    model, losses = trail.model(), np.empty((side, side))
    with trail.scheduler.turn():
        for row, column in np.ndindex(side, side):
            offset = (across[column], up[row]) - path[-1]
            model.parameters[:] = trail.parameters[-1] + offset @ directions
            losses[row, column] = model.mean_loss(trail.examples.x, trail.examples.y)
            trail.scheduler.give_way()
    return Landscape(across, up, losses, path, share_shown(trail.parameters, directions), bottom)
