"""The landscape's heights are real losses, and its path is the one that training took."""

import numpy as np
import pytest

from playground import Settings, train
from playground.analysis.inside.landscape import (
    has_directions,
    over_main_directions,
    over_weights,
    steepest_curvature,
)
from playground.analysis.inside.trajectory import trajectory_to


def trajectory_of(**settings):
    run = train(Settings(**settings))
    return run, trajectory_to(run, run.last_epoch)


def test_on_the_line_it_is_the_exact_bowl_around_the_least_squares_fit():
    run, trajectory = trajectory_of(data="line", scale="none", epochs=5)
    land = over_weights(trajectory, 0, 1)
    x, y = run.problem.train.x[:, 0], run.problem.train.y[:, 0]
    w, theta = np.meshgrid(land.across, land.up)
    by_hand = 0.5 * ((y - w[..., None] * x - theta[..., None]) ** 2).mean(axis=-1)
    assert land.losses == pytest.approx(by_hand)
    assert land.bottom == pytest.approx(np.polyfit(x, y, 1))
    assert land.up[0] < land.bottom[1] < land.up[-1]
    assert land.path[3].tolist() == [part.item() for part in run.layers(3)[0]]


@pytest.mark.parametrize("scale", ["standard", "none"])
def test_the_curvature_tells_which_eta_converges(scale):
    bound = (2 + 2 * 0.5) / steepest_curvature(trajectory_of(data="line", scale=scale, epochs=1)[1])
    settings = Settings(data="line", scale=scale, alpha=0.5, epochs=1000)
    assert train(settings.but(eta=0.99 * bound)).solved
    assert train(settings.but(eta=1.01 * bound)).stop_reason == "diverged"


def test_a_slice_moves_its_two_weights_and_holds_the_others():
    run, trajectory = trajectory_of(data="xor", hidden=(2,), epochs=30)
    land = over_weights(trajectory, 8, 1)  # the output's bias, and x₂ into the first hidden unit
    start = run.layers()
    start[1].biases[0], start[0].weights[0, 1] = land.across[3], land.up[30]
    moved = train(Settings(data="xor", hidden=(2,), epochs=1), start=start)
    assert land.losses[30, 3] == pytest.approx(moved.losses[0])
    assert land.bottom is None


def test_a_path_that_lies_in_a_plane_keeps_its_lengths_and_its_losses():
    run, trajectory = trajectory_of(data="xor", epochs=2, eta=2)  # three points
    land = over_main_directions(trajectory)
    assert land.share == pytest.approx(1)
    steps = (np.linalg.norm(np.diff(p, axis=0), axis=1) for p in (land.path, trajectory.parameters))
    assert next(steps) == pytest.approx(next(steps))
    for (across, up), loss in zip(land.path, run.losses, strict=True):
        heights = [np.interp(across, land.across, row) for row in land.losses]
        assert np.interp(up, land.up, heights) == pytest.approx(loss, rel=2e-3)


def test_the_main_directions_hold_the_two_largest_variances():
    _, trajectory = trajectory_of(data="circle", epochs=30)
    variances = np.linalg.eigvalsh(np.cov(trajectory.parameters.T))
    assert over_main_directions(trajectory).share == pytest.approx(
        sum(variances[-2:]) / sum(variances)
    )


def test_a_path_that_is_short_or_stands_still_has_no_directions():
    assert not has_directions(trajectory_of(data="xor", epochs=1)[1])
    assert not has_directions(trajectory_of(data="xor", init="zeros", epochs=9)[1])
    assert has_directions(trajectory_of(data="xor", epochs=2)[1])
