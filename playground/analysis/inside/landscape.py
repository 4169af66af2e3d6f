"""The loss over a plane of parameters, and the path that training took across it."""

from dataclasses import dataclass

import numpy as np

from playground.analysis.diagnosis.linearity import with_bias_input
from playground.analysis.inside.directions import main_directions, share_shown
from playground.analysis.inside.trajectory import SMALL_NETWORK, Trajectory
from playground.nn.arrays import Array

MARGIN = 1.3  # the plane is this much wider than the path,
LEAST_REACH = 0.75  # and reaches at least this far from its middle


@dataclass(frozen=True, eq=False)
class Landscape:
    """The loss over a plane of parameters.

    The plane goes through the trajectory's end, so there its height is the network's real loss.
    """

    across: Array
    up: Array
    losses: Array  # (up, across)
    path: Array  # (epochs, 2)
    share: float  # of the path's variance, how much lies in the plane
    bottom: Array | None  # the lowest point, if the plane is an exact bowl


def over_weights(trajectory: Trajectory, first: int, second: int) -> Landscape:
    """Measure the loss as two parameters vary, given by their places in the flat vector."""
    directions = np.zeros((2, trajectory.parameters.shape[1]))
    directions[0, first] = directions[1, second] = 1.0
    path = trajectory.parameters[:, [first, second]]
    bottom = _least_squares(trajectory)[[first, second]] if _is_bowl(trajectory) else None
    return _survey(trajectory, directions, path, bottom)


def has_directions(trajectory: Trajectory) -> bool:
    """Tell whether the path spans a plane, which takes three different points."""
    return len({point.tobytes() for point in trajectory.parameters}) >= 3


def over_main_directions(trajectory: Trajectory) -> Landscape:
    """Measure the loss over the plane in which the path spreads most.

    Distances are measured from the path's end.
    """
    with trajectory.scheduler.turn():
        directions = main_directions(trajectory.parameters)
    return _survey(
        trajectory, directions, (trajectory.parameters - trajectory.parameters[-1]) @ directions.T
    )


def steepest_curvature(trajectory: Trajectory) -> float:
    """Compute an exact bowl's curvature c.

    It is the largest eigenvalue of the second derivatives, the mean of x xᵀ.
    """
    x = with_bias_input(trajectory.examples.x)
    return float(np.linalg.eigvalsh(x.T @ x / len(x))[-1])


def _is_bowl(trajectory: Trajectory) -> bool:
    """Tell whether the loss is an exact bowl.

    One linear unit with one input has a squared error that is quadratic in w and θ.
    """
    architecture = trajectory.architecture
    return (architecture.sizes, architecture.output.name, architecture.loss.name) == (
        (1, 1),
        "linear",
        "squared",
    )


def _least_squares(trajectory: Trajectory) -> Array:
    best = np.linalg.lstsq(with_bias_input(trajectory.examples.x), trajectory.examples.y[:, 0])[0]
    return best.astype(float)


def _survey(
    trajectory: Trajectory, directions: Array, path: Array, bottom: Array | None = None
) -> Landscape:
    """Measure the loss on a square grid around the path."""
    size = trajectory.parameters.shape[1]
    side = 81 if size == 2 else 41 if size <= SMALL_NETWORK else 25  # larger networks are slower
    in_view = path if bottom is None else np.vstack([path, bottom])
    middle = (in_view.min(axis=0) + in_view.max(axis=0)) / 2
    reach = max(MARGIN * np.ptp(in_view, axis=0).max() / 2, LEAST_REACH)
    across, up = (np.linspace(at - reach, at + reach, side) for at in middle)

    model, losses = trajectory.model(), np.empty((side, side))
    with trajectory.scheduler.turn():
        for row, column in np.ndindex(side, side):
            offset = (across[column], up[row]) - path[-1]
            model.parameters[:] = trajectory.parameters[-1] + offset @ directions
            losses[row, column] = model.mean_loss(trajectory.examples.x, trajectory.examples.y)
            trajectory.scheduler.give_way()
    return Landscape(
        across, up, losses, path, share_shown(trajectory.parameters, directions), bottom
    )
