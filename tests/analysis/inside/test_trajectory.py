"""A trajectory holds the run's own weights, in a bounded number of epochs and examples."""

from unittest.mock import patch

import numpy as np
import pytest

from playground import Settings, train
from playground.analysis.inside.trajectory import trajectory_to


@pytest.mark.parametrize(("epoch", "stride"), [(0, 1), (255, 1), (256, 2), (999, 4)])
def test_a_trajectory_has_the_weights_of_evenly_spaced_epochs_and_of_the_last(epoch, stride):
    run = train(Settings(data="xor", tolerance=0))
    trajectory = trajectory_to(run, epoch)
    assert trajectory.epochs == [*range(0, epoch, stride), epoch]
    assert np.array_equal(
        trajectory.parameters, np.array(run.parameters(0, 1000))[trajectory.epochs]
    )


def test_a_longer_trajectory_replays_only_its_new_epochs():
    run = train(Settings(data="xor"))
    trajectory_to(run, 20)
    with patch.object(run, "snapshot", wraps=run.snapshot) as snapshot:
        trajectory_to(run, 22)
    assert [call.args for call in snapshot.call_args_list] == [(21,), (22,)]


def test_the_largest_network_is_seen_in_few_epochs_and_examples():
    run = train(Settings(data="circle", hidden=(32,) * 8, batch="full", epochs=50))
    trajectory = trajectory_to(run, 50)
    assert len(trajectory.epochs) <= 25
    assert (len(trajectory.examples), len(run.problem.train)) == (200, 250)
