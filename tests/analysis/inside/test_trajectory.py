"""A trajectory holds the run's own weights, in a bounded number of epochs and examples."""

import numpy as np

from playground import Experiment, Run, Settings, train
from playground.analysis.inside.trajectory import (
    caveats,
    finish,
    sample,
    trajectory_around,
    trajectory_to,
)


def fresh(**settings):
    return Run(Experiment(Settings(**settings)))


def test_a_trajectory_has_the_weights_of_every_early_epoch_of_ever_fewer_and_of_the_last():
    trajectory = finish(trajectory_to(fresh(data="xor", tolerance=0, epochs=2000), 1101))
    assert trajectory.epochs == [*range(512), *range(512, 1024, 2), *range(1024, 1101, 4), 1101]
    every = np.array(fresh(data="xor", tolerance=0, epochs=2000).parameters(0, 1102))
    assert np.array_equal(trajectory.parameters, every[trajectory.epochs])
    assert trajectory.cut_at == 1101


def test_a_quick_run_is_seen_to_its_end_from_its_first_epoch():
    trajectory = finish(trajectory_around(fresh(data="xor"), 0))
    assert trajectory.epochs[-1] == train(Settings(data="xor")).last_epoch
    assert trajectory.cut_at is None


def test_the_largest_network_is_seen_in_few_epochs_and_examples():
    run = fresh(data="circle", hidden=(32,) * 8, batch="full", epochs=20000, tolerance=0)
    trajectory = finish(trajectory_around(run, 0))
    assert len(trajectory.epochs) <= 50
    assert run.last_epoch <= 200
    assert len(sample(run)) == 200
    assert caveats(run) == ["Measured on 200 of the 250 training examples."]


def test_the_far_end_of_a_path_that_diverges_is_left_out_of_view():
    run = fresh(data="line", eta=4)
    trajectory = finish(trajectory_around(run, 0))
    held = trajectory.before_running_away().epochs
    assert run.losses[held[-1]] <= 20 * run.losses[0] < run.losses[held[-1] + 1]
