"""Mistakes are counted over every example, and measured in the data's own units."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from playground import Settings, train
from playground.analysis.inside.mistakes import confusion, residuals


def test_the_confusion_matrix_is_scikit_learns():
    run = train(Settings(data="three-spirals", points=2000, train_share=0.2, epochs=3))
    data, test = run.problem.dataset, run.problem.test
    answers = run.predict(data.inputs[test.rows]).argmax(axis=1)
    expected = confusion_matrix(data.targets[test.rows, 0], answers)
    assert not np.array_equal(expected, expected.T)
    assert np.array_equal(confusion(run.problem, run.snapshot().model, test), expected)


def test_residuals_are_in_the_datas_own_units():
    run = train(Settings(data="line", epochs=500))
    problem = run.problem
    x, y = (a[problem.train.rows, 0] for a in (problem.dataset.inputs, problem.dataset.targets))
    found = residuals(problem, run.snapshot().model, problem.train, 0)
    assert found.errors == pytest.approx(y - np.polyval(np.polyfit(x, y, 1), x), abs=1e-6)
    assert found.rmse == pytest.approx(run.metrics().score)
