"""Telling an edited hand-in from one that another computer rounded differently.

A retraining that misses the handed-in weights is repeated with tiny nudges. If those retrainings
stay together, rounding cannot explain the miss. If they drift apart, the run is chaotic, and
training it again proves nothing either way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from playground.analysis.attempts import attempt
from playground.experiment.goals import Condition
from playground.experiment.running.metrics import LOSS
from playground.experiment.running.retraining import Retraining
from playground.nn.arrays import Array

RETRAININGS = 4  # at most: a plain one, then nudged ones
MARGIN = 100  # rounding may explain a miss of this many times the retrainings' spread
SLIGHT = 1e-3  # a miss up to this share of the weights' size still shows that it is the same run


class Finding(NamedTuple):
    kind: Literal[
        "same", "other", "chaotic"
    ]  # how the handed-in weights compare with a retraining's
    retrainings_met: int = 0  # for a chaotic run, how many of the retrainings meet the goal


@dataclass(frozen=True, eq=False)
class Arrival:
    """Where one retraining of a hand-in ended."""

    weights: Array | None  # None if it stopped before the hand-in's epoch
    losses: Array  # at each epoch before the hand-in's
    is_exact: bool  # it has the handed-in weights, to about five digits
    meets_goal: bool

    @classmethod
    def of(cls, retraining: Retraining, goal: Sequence[Condition]) -> Self:
        epoch, metrics = retraining.last_epoch, retraining.own_metrics
        reached = attempt(retraining, epoch, metrics) if metrics else None
        return cls(
            retraining.own_weights,
            retraining.history[: max(epoch, 1), LOSS].copy(),
            is_exact=retraining.own_weights is not None and not retraining.drifted,
            meets_goal=reached is not None and all(each.is_met(reached) for each in goal),
        )


def judge(handed: Array, arrivals: Sequence[Arrival], *, meets_goal: bool) -> Finding | None:
    """Compare the handed-in weights with the retrainings so far. None asks for another."""
    plain, *nudged = arrivals
    if plain.is_exact:
        return Finding("same")
    if plain.weights is None:  # such as by the epoch limit, which no rounding moves
        return Finding("other")
    if len(arrivals) < RETRAININGS:
        return None
    miss = _distance(handed, plain.weights)
    if miss > MARGIN * max(_spread(plain, each) for each in nudged):
        return Finding("other")
    if miss <= SLIGHT and plain.meets_goal == meets_goal:
        return Finding("same")
    return Finding("chaotic", sum(each.meets_goal for each in arrivals))


def _spread(plain: Arrival, nudged: Arrival) -> float:
    """Measure how far two retrainings drifted apart.

    The losses on the way count too, since chaotic runs may end in one minimum by chance.
    """
    if plain.weights is None or nudged.weights is None:
        return 1.0
    return max(_distance(plain.weights, nudged.weights), _distance(plain.losses, nudged.losses))


def _distance(a: Array, b: Array) -> float:
    """Return the largest difference, as a share of the largest number. An overflow gives 1."""
    with np.errstate(all="ignore"):
        size = max(np.abs(a).max(), np.abs(b).max())
        return float(np.nan_to_num(np.abs(a - b).max() / size, nan=1.0)) if size else 0.0
