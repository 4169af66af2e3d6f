"""Telling an edited hand-in from one that another computer rounded differently.

A replay that misses the handed-in weights is repeated with tiny nudges. If those replays stay
together, rounding cannot explain the miss. If they drift apart, the run is chaotic, and a replay
proves nothing either way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from playground.analysis.attempts import attempt
from playground.experiment.goals import Condition
from playground.experiment.running.metrics import LOSS
from playground.experiment.running.replay import Replay
from playground.nn.arrays import Array

REPLAYS = 4  # at most: a plain one, then nudged ones
MARGIN = 100  # rounding may explain a miss of this many times the replays' spread
SLIGHT = 1e-3  # a miss up to this share of the weights' size still shows that it is the same run


class Finding(NamedTuple):
    kind: Literal["same", "other", "chaotic"]  # how the handed-in weights compare with a replay's
    replays_met: int = 0  # for a chaotic run, how many of the replays meet the goal


@dataclass(frozen=True, eq=False)
class Arrival:
    """Where one replay of a hand-in ended."""

    weights: Array | None  # None if it stopped before the hand-in's epoch
    losses: Array  # at each epoch before the hand-in's
    is_exact: bool  # it has the handed-in weights, to about five digits
    meets_goal: bool

    @classmethod
    def of(cls, replay: Replay, goal: Sequence[Condition]) -> Self:
        epoch, metrics = replay.last_epoch, replay.own_metrics
        reached = attempt(replay, epoch, metrics) if metrics else None
        return cls(
            replay.own_weights,
            replay.history[: max(epoch, 1), LOSS].copy(),
            is_exact=replay.own_weights is not None and not replay.drifted,
            meets_goal=reached is not None and all(each.is_met(reached) for each in goal),
        )


def judge(handed: Array, arrivals: Sequence[Arrival], *, meets_goal: bool) -> Finding | None:
    """Compare the handed-in weights with the replays so far. None asks for another replay."""
    plain, *nudged = arrivals
    if plain.is_exact:
        return Finding("same")
    if plain.weights is None:  # such as by the epoch limit, which no rounding moves
        return Finding("other")
    if len(arrivals) < REPLAYS:
        return None
    miss = _distance(handed, plain.weights)
    if miss > MARGIN * max(_spread(plain, each) for each in nudged):
        return Finding("other")
    if miss <= SLIGHT and plain.meets_goal == meets_goal:
        return Finding("same")
    return Finding("chaotic", sum(each.meets_goal for each in arrivals))


def _spread(plain: Arrival, nudged: Arrival) -> float:
    """Measure how far two replays drifted apart.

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
