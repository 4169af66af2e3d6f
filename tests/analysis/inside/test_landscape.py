"""The landscape's heights are real losses, and its path is the one that training took."""

import numpy as np
import pytest

from playground import Settings, train
from playground.analysis.inside.landscape import landscape, stable_eta
from playground.analysis.inside.trajectory import finish, trajectory_to


def surveyed(**settings):
    run = train(Settings(**settings))
    trajectory = finish(trajectory_to(run, run.last_epoch))
    return run, trajectory, finish(landscape(trajectory))


def test_on_the_line_it_is_the_exact_bowl_around_the_least_squares_fit():
    run, _, land = surveyed(data="line", scale="none", epochs=5)
    x, y = run.problem.train.x[:, 0], run.problem.train.y[:, 0]
    w, theta = np.meshgrid(land.across, land.up)
    by_hand = 0.5 * ((y - w[..., None] * x - theta[..., None]) ** 2).mean(axis=-1)
    assert land.losses == pytest.approx(by_hand)
    assert land.bottom == pytest.approx(np.polyfit(x, y, 1))
    assert land.path[3].tolist() == [part.item() for part in run.layers(3)[0]]


@pytest.mark.parametrize("settings", [{"epochs": 2}, {"eta": 0.4, "alpha": 0.5}, {"alpha": 0.99}])
def test_the_part_in_view_holds_the_whole_path_and_the_minimum(settings):
    _, _, land = surveyed(data="line", scale="none", **settings)
    middle = land.across.mean(), land.up.mean()
    assert (abs(np.vstack([land.path, land.bottom]) - middle) < land.size / 2).all()
    assert (land.size <= np.ptp([land.across, land.up], axis=1) + 1e-9).all()


@pytest.mark.parametrize("scale", ["standard", "none"])
def test_the_curvature_tells_which_eta_converges(scale):
    settings = Settings(data="line", scale=scale, alpha=0.5, epochs=1000)
    bound = stable_eta(train(settings.but(epochs=1)), 0)
    assert train(settings.but(eta=0.99 * bound)).solved
    assert train(settings.but(eta=1.01 * bound)).stop_reason == "diverged"


@pytest.mark.parametrize(
    "other", [{"batch": 10}, {"optimizer": "adam"}, {"loss": "absolute"}, {"hidden": (2,)}]
)
def test_no_eta_is_promised_where_the_rule_does_not_hold(other):
    assert stable_eta(train(Settings(data="line", epochs=1, **other)), 0) is None


def test_a_path_that_lies_in_a_plane_keeps_its_lengths_and_its_losses():
    run, trajectory, land = surveyed(data="xor", epochs=2, eta=2)  # three points
    assert land.share == pytest.approx(1)
    assert land.bottom is None
    steps = (np.linalg.norm(np.diff(p, axis=0), axis=1) for p in (land.path, trajectory.parameters))
    assert next(steps) == pytest.approx(next(steps))
    for (across, up), loss in zip(land.path, run.losses, strict=True):
        heights = [np.interp(across, land.across, row) for row in land.losses]
        assert np.interp(up, land.up, heights) == pytest.approx(loss, rel=2e-3)


def test_the_main_directions_hold_the_two_largest_variances():
    _, trajectory, land = surveyed(data="circle", epochs=30)
    variances = np.linalg.eigvalsh(np.cov(trajectory.parameters.T))
    assert land.share == pytest.approx(sum(variances[-2:]) / sum(variances))
