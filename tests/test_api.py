"""The public Python API."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground import Experiment, Settings, train

BITS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_importing_and_training_load_no_interface_library():
    script = "import sys, playground as p; p.train(p.Experiment.from_link('')); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[1], text=True
    ).split()
    assert "numpy" in loaded
    assert not {"streamlit", "pandas", "plotly"} & set(loaded)


def test_a_run_gives_its_losses_layers_predictions_and_accuracy():
    run = train(Settings(data="xor", hidden=(4,), eta=0.5, alpha=0.9, seed=1))
    (w1, b1), (w2, b2) = run.layers(0)
    before = 1 / (1 + np.exp(-(np.tanh(BITS @ w1.T + b1) @ w2.T + b2)))
    assert run.losses[0] == pytest.approx(np.mean(0.5 * (before[:, 0] - [0, 1, 1, 0]) ** 2))
    assert run.predict(BITS).round().tolist() == [[0], [1], [1], [0]]
    assert (run.accuracy, run.stop_reason) == (1, "tolerance")


def test_a_link_and_its_settings_give_the_same_run():
    experiment = Experiment.from_link("?data=circle&epochs=5")
    assert train(experiment).losses == train(Settings(data="circle", epochs=5)).losses


def test_a_lessons_short_link_gives_that_steps_experiment():
    settings = Experiment.from_link("?lesson=momentum&lesson_step=3").settings
    assert settings.alpha == 0.99
    with pytest.raises(ValueError, match="lesson must be one of"):
        Experiment.from_link("?lesson=momentun")


def test_predictions_are_in_the_datas_own_units():
    run = train(Settings(data="plane"))
    assert_allclose(run.predict([[5, 4], [-3, 1]]), [[0.9], [-0.2]], atol=0.01)
    assert run.accuracy is None


def test_examples_may_have_any_number_of_inputs_and_outputs_and_are_not_scaled():
    random = np.random.default_rng(0)
    x, w = random.normal(0, 2, (40, 5)), random.normal(size=(3, 5))
    [(weights, biases)] = train(Settings(data="plane", epochs=400), (x, x @ w.T + 7)).layers()
    assert_allclose(weights, w, atol=1e-6)
    assert_allclose(biases, 7, atol=1e-6)


def test_the_examples_belong_to_the_experiment_and_travel_in_its_link():
    run = train(Settings(epochs=20), examples=([[0, 1, 2], [2, 1, 0], [1, 1, 1]], [[0], [1], [1]]))
    assert run.experiment.settings.data == "arrays"
    assert train(run.experiment).losses == run.losses
    assert train(Experiment.from_link(run.experiment.to_link())).losses == run.losses


def test_examples_that_no_link_can_hold_train_but_are_refused_as_a_link():
    run = train(Settings(epochs=1), examples=(np.eye(2, 65), [[0], [1]]))
    with pytest.raises(ValueError, match="limit is 64 inputs"):
        run.experiment.to_link()


@pytest.mark.parametrize(
    ("settings", "y", "accuracy"),
    [
        ({}, [[0], [1], [1], [0]], 1),
        ({}, [[0.1], [0.9], [0.9], [0.1]], 1),
        ({}, [[1, 0], [0, 1], [0, 1], [1, 0]], 1),
        ({"output": "tanh", "eta": 0.1}, [[-1], [1], [1], [-1]], 1),
        ({}, [[0.1], [0.4], [0.7], [0.9]], None),  # numbers
        ({}, [[0.6], [0.9], [0.9], [0.6]], None),  # on one side of the threshold
        ({}, [[0, 0], [0, 1], [0, 1], [1, 1]], None),  # two separate bits
        ({"output": "linear", "eta": 0.1}, [[0], [1], [2], [1]], None),
    ],
)
def test_there_is_an_accuracy_only_if_the_targets_are_classes(settings, y, accuracy):
    assert train(Settings(**settings), examples=(BITS, y)).accuracy == accuracy


@pytest.mark.parametrize(
    ("settings", "given", "message"),
    [
        ({"etta": 1}, {}, "no setting 'etta'"),
        ({"hidden": 4.5}, {}, "hidden must be"),
        ({"epochs": True}, {}, "epochs must be"),
        ({}, {"examples": (BITS, [[[0]]] * 4)}, "1-D or 2-D"),
        ({}, {"examples": (BITS, [[0]])}, "same rows"),
        ({}, {"examples": ([[np.nan]], [[0]])}, "finite"),
        ({}, {"examples": ([[1, 2], [3]], [[0], [1]])}, "examples must be"),
        ({}, {"examples": ([["a"]], [[0]])}, "must be numbers.*'a'"),
        ({}, {"examples": (BITS, [[0], [1], [2], [1]])}, "0 to 2, but a logistic output stays"),
        ({}, {"examples": (BITS, [[1], [2], [2], [1]])}, "1 to 2, but a logistic output stays"),
        ({"output": "softmax"}, {"examples": ([[1]], [[1]])}, "one column of Y a class"),
        ({"loss": "cross-entropy"}, {"examples": ([[1]], [[-1]])}, "from 0 to 1"),
        ({"hidden": ()}, {"start": [([[1], [2]], [0])]}, r"shapes \[\(1, 2\), \(1,\)\]"),
        ({"hidden": ()}, {"start": [([[1, np.inf]], [0])]}, "start must be .*finite"),
    ],
)
def test_bad_arguments_raise_a_value_error_that_names_the_cause(settings, given, message):
    with pytest.raises(ValueError, match=message):
        train(Settings(**settings), **given)


def test_predict_refuses_the_wrong_number_of_inputs():
    with pytest.raises(ValueError, match=r"\(rows, 2\)"):
        train(Settings(epochs=1)).predict([[1, 2, 3]])


def test_one_number_is_one_hidden_layer():
    assert Settings(hidden=8).hidden == (8,)
