"""Input features: what the network is told about a point, computed in the data's own units."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.nn.arrays import Array


@dataclass(frozen=True)
class Feature:
    label: str
    inputs: int  # how many inputs the data must have
    compute: Callable[[Array], Array]  # (rows, inputs) → (rows,)


FEATURES = {
    "x1": Feature("x₁", 1, lambda x: x[:, 0]),
    "x2": Feature("x₂", 2, lambda x: x[:, 1]),
    "x1sq": Feature("x₁²", 1, lambda x: x[:, 0] ** 2),
    "x2sq": Feature("x₂²", 2, lambda x: x[:, 1] ** 2),
    "x1x2": Feature("x₁x₂", 2, lambda x: x[:, 0] * x[:, 1]),
    "sinx1": Feature("sin x₁", 1, lambda x: np.sin(x[:, 0])),
    "sinx2": Feature("sin x₂", 2, lambda x: np.sin(x[:, 1])),
}


def features_for(inputs: int) -> tuple[str, ...]:
    """Return the features that data with this many inputs can give."""
    return tuple(name for name, feature in FEATURES.items() if feature.inputs <= inputs)
