"""How much of the last step's error reaches each earlier step of a recurrent network."""

import numpy as np

from playground.data.problem import Examples
from playground.nn.arrays import Array
from playground.nn.recurrent import Recurrent


def gradient_by_steps_back(model: Recurrent, examples: Examples) -> Array:
    """Compute the length of the hidden units' δ at each step back.

    It is averaged over the sequences; [0] is the last step.
    """
    _, hidden, net = model.forward(examples.x)
    output_deltas = model.loss.delta(model.output, model.output.apply(net), examples.y)
    output_deltas[:, :-1] = 0.0
    sizes: Array = np.linalg.norm(model.deltas(hidden, output_deltas), axis=2).mean(axis=0)
    return sizes[::-1]
