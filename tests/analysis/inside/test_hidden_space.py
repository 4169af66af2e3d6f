"""Hidden space shows a layer's own outputs, and a boundary that is exactly the network's."""

import numpy as np
import pytest

from playground import Run, Settings, train
from playground.analysis.inside.hidden_space import HiddenSpace
from playground.workspace.examples import EXAMPLES


def view_of(run, layer=-1):
    return HiddenSpace(run).views(run.snapshot().model)[layer]


def regions(view):
    """The class of the region in which each point is drawn."""
    return (view.points @ view.scores[:, :2].T + view.scores[:, 2]).argmax(axis=1).tolist()


def answers(run):
    return run.predict(run.problem.dataset.inputs[run.problem.train.rows])


def test_xor_by_hand_becomes_or_against_and():
    view = view_of(Run(EXAMPLES["xor-by-hand"].experiment))
    assert view.points.tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert view.scores[1] - view.scores[0] == pytest.approx([0.6, -0.2, -0.5])


def test_a_wide_layer_is_seen_from_the_side_where_xor_is_separable():
    assert regions(view_of(train(Settings(data="xor")))) == [0, 1, 1, 0]


@pytest.mark.parametrize("width", [1, 2, 5])
@pytest.mark.parametrize(
    ("output", "middle"), [("logistic", 0.5), ("tanh", 0), ("linear", 0.5), ("softmax", 0.5)]
)
def test_each_point_is_on_the_side_of_the_networks_answer(output, middle, width):
    run = train(Settings(data="moons", hidden=(3, width), output=output, epochs=3))
    classes = answers(run)[:, -1] > middle
    assert 0 < classes.sum() < len(classes)
    assert regions(view_of(run)) == classes.tolist()


def test_three_classes_have_exact_regions_too():
    run = train(Settings(data="three-spirals", epochs=5))
    assert regions(view_of(run)) == answers(run).argmax(axis=1).tolist()


def test_an_earlier_layer_is_seen_flat_with_no_boundary():
    run = train(Settings(data="circle", hidden=(5, 2), epochs=5))
    weights, biases = run.layers()[0]
    view = view_of(run, 0)
    assert view.directions @ view.directions.T == pytest.approx(np.eye(2))
    outputs = np.tanh(run.problem.train.x @ weights.T + biases)
    assert view.points == pytest.approx(outputs @ view.directions.T)
    assert len(view.scores) == 0


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("data", ["xor", "moons", "three-spirals"])
def test_the_view_never_flips_from_one_epoch_to_the_next(data, seed):
    run = train(Settings(data=data, seed=seed, epochs=80))
    space, models = HiddenSpace(run), (run.snapshot(e).model for e in range(run.last_epoch))
    directions = np.array([space.views(model)[-1].directions for model in models])
    assert (directions[1:] * directions[:-1]).sum(axis=2).min() > 0


def test_a_network_of_zeros_still_has_two_directions():
    view = view_of(train(Settings(data="xor", init="zeros", epochs=1)))
    assert view.directions @ view.directions.T == pytest.approx(np.eye(2))
