"""Dropout: in training, each hidden unit is left out at random, afresh for each example.

A mask multiplies a hidden layer's outputs. It is 0 for a dropped unit and 1 / (1 − p) for the
others, so the next layer gets the same on average. That is why measuring and predicting need none.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from numpy.random import RandomState

from playground.nn.arrays import Array

# One (examples, units) array for each hidden layer, or none at all without dropout.
Masks: TypeAlias = Sequence[Array]


def draw_masks(random: RandomState, p: float, examples: int, hidden: Sequence[int]) -> Masks:
    """Drop each unit with probability p.

    The numbers are drawn example by example, so the batch size does not change them.
    """
    is_kept = random.random_sample((examples, sum(hidden))) >= p
    mask = is_kept / (1 - p)
    return [mask[:, first:end] for first, end in pairwise([0, *accumulate(hidden)])]


def after_dropout(outputs: list[Array], masks: Masks) -> list[Array]:
    """Return what each layer sends on. The inputs and the output layer have no mask."""
    if not masks:
        return outputs
    x, *hidden, last = outputs
    return [x, *(output * mask for output, mask in zip(hidden, masks, strict=True)), last]
