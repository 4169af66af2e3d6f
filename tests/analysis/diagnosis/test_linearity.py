"""A problem is said to be beyond a line only when it is."""

from itertools import product

import numpy as np

from playground.analysis.diagnosis.linearity import beyond_a_line
from playground.data.arrays import dataset_of, problem_of


def classes(x, y):
    return problem_of(dataset_of(x, y), "logistic", "cross-entropy")


def test_of_the_sixteen_gates_only_xor_and_xnor_are_beyond_a_line():
    x = np.array(list(product([0.0, 1.0], repeat=2)))
    beyond = [
        gate
        for gate in product([0.0, 1.0], repeat=4)
        if beyond_a_line(classes(x, np.array([gate]).T))
    ]
    assert beyond == [(0, 1, 1, 0), (1, 0, 0, 1)]


def test_classes_made_by_a_line_are_never_beyond_one():
    random = np.random.default_rng(0)
    for _ in range(50):
        x = random.normal(size=(200, 3)) * random.uniform(0.01, 100, 3)
        y = (x @ random.normal(size=(3, 1)) > random.normal()).astype(float)
        assert not beyond_a_line(classes(x, y))
