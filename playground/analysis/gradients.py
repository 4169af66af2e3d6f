"""How much of the gradient reaches each layer."""

import numpy as np

from playground.analysis.trail import Trail
from playground.experiment.turns import TURNS
from playground.nn.arrays import Array
from playground.nn.model import split


def gradient_sizes(trail: Trail) -> Array:
    """The root mean square of g over each layer's weights, as (epochs, layers).

    A mean, unlike a length, does not make a wide layer look livelier than a narrow one.
    """
    model, sizes = trail.model(), []
    with TURNS:
        for parameters in trail.parameters:
            model.parameters[:] = parameters
            g = split(model.gradient(trail.examples.x, trail.examples.y), model.shapes)
            sizes.append([np.sqrt(np.mean(layer.weights**2)) for layer in g])
            TURNS.give_way()
    return np.array(sizes)


def running_median(values: Array, reach: int = 7) -> Array:
    """Each value's median with up to `reach` neighbours on either side."""
    return np.array(
        [np.median(values[max(i - reach, 0) : i + reach + 1]) for i in range(len(values))]
    )
