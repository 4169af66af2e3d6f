"""The two directions in which a cloud of points spreads most: its principal components."""

import numpy as np

from playground.nn.arrays import Array


def main_directions(points: Array) -> Array:
    """Return two unit vectors at right angles, as (2, dimensions).

    The first point falls below the mean.

    A direction is as good as its opposite, and that rule keeps a picture from flipping at random.
    """
    centred = points - points.mean(axis=0)
    padded = np.vstack([centred, np.zeros_like(centred[0])])  # even one point gets two directions
    directions: Array = np.linalg.svd(padded, full_matrices=False).Vh[:2]
    directions[directions @ centred[0] > 0] *= -1
    return directions


def share_shown(points: Array, directions: Array) -> float:
    """Compute the share of the points' variance that lies along these directions."""
    total = points.var(axis=0).sum()
    return float((points @ directions.T).var(axis=0).sum() / total) if total else 1.0
