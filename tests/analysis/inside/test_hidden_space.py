"""Hidden space shows a layer's own outputs, and a boundary that is exactly the network's."""

import numpy as np
import pytest

from playground import Run, Settings, train
from playground.analysis.inside.hidden_space import hidden_space
from playground.workspace.examples import EXAMPLES


def space_of(run, layer):
    x = run.problem.train.x
    return hidden_space(run.snapshot().model, layer, x, x[None], classify=run.problem.classifies)


def sides(space):
    return (space.points @ space.boundary[:2] + space.boundary[2] > 0).tolist()


def test_xor_by_hand_becomes_or_against_and():
    space = space_of(Run(EXAMPLES["xor-by-hand"].experiment), 0)
    assert space.points.tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert space.boundary.tolist() == [0.6, -0.2, -0.5]


def test_a_wide_layer_is_seen_from_the_side_where_xor_is_separable():
    assert sides(space_of(train(Settings(data="xor")), 0)) == [False, True, True, False]


@pytest.mark.parametrize("width", [1, 2, 5])
@pytest.mark.parametrize(
    ("output", "middle"), [("logistic", 0.5), ("tanh", 0), ("linear", 0.5), ("softmax", 0.5)]
)
def test_each_point_is_on_the_side_of_the_networks_answer(output, middle, width):
    run = train(Settings(data="moons", hidden=(3, width), output=output, epochs=3))
    answers = run.predict(run.problem.dataset.inputs[run.problem.train.rows])[:, -1] > middle
    space = space_of(run, 1)
    assert 0 < answers.sum() < len(answers)
    assert sides(space) == answers.tolist()
    assert space.grid[0] == pytest.approx(space.points)


def test_an_earlier_layer_is_seen_along_its_two_largest_variances_with_no_boundary():
    run = train(Settings(data="circle", hidden=(5, 2), epochs=5))
    weights, biases = run.layers()[0]
    outputs = np.tanh(run.problem.train.x @ weights.T + biases)
    variances = np.linalg.eigvalsh(np.cov(outputs.T, bias=True))[::-1]
    space = space_of(run, 0)
    assert space.points.var(axis=0) == pytest.approx(variances[:2])
    assert space.share == pytest.approx(variances[:2].sum() / variances.sum())
    assert space.boundary is None
