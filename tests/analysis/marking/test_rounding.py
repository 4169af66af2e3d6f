"""How a miss is judged against the spread of the nudged retrainings."""

import numpy as np
import pytest

from playground.analysis.marking.rounding import Arrival, judge


def arrival(weight, loss=1.0):
    return Arrival(np.array([1.0, weight]), np.array([1.0, loss]), is_exact=False, meets_goal=True)


@pytest.mark.parametrize(
    ("handed", "nudged", "meets_goal", "kind"),
    [
        (1e-4, arrival(1e-5), True, "same"),
        (1e-4, arrival(1e-5), False, "chaotic"),  # so slight a drift, but it decides the goal
        (1e-4, arrival(1e-9), True, "other"),
        (0.5, arrival(1e-5), True, "other"),
        (0.5, arrival(0.1), True, "chaotic"),
        (0.5, arrival(0.0, loss=0.5), True, "chaotic"),  # the retrainings parted, and met again
        (0.5, arrival(np.inf), True, "chaotic"),
    ],
)
def test_a_miss_counts_only_if_it_is_far_beyond_the_spread(handed, nudged, meets_goal, kind):
    arrivals = [arrival(0.0), arrival(0.0), nudged, arrival(0.0)]
    assert judge(np.array([1.0, handed]), arrivals, meets_goal=meets_goal).kind == kind
