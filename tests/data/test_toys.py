"""The toy datasets, and the presets that learn them."""

import numpy as np
import pytest

from playground import Settings, train
from playground.data.toys import TOYS

SEEDS = range(1, 21)
LISTED = [name for name, toy in TOYS.items() if toy.listed]
GENERATED = [name for name, toy in TOYS.items() if not (toy.complete or toy.image_side)]
TRUTH_TABLES = {
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "nand": lambda a, b: not (a and b),
    "xor": lambda a, b: a != b,
}


def solves(run):
    """Worked out from predictions in the data's own units, not from the run's own verdict."""
    dataset, rows = run.problem.dataset, run.problem.judged.rows
    y, outputs = dataset.targets[rows, 0], run.predict(dataset.inputs[rows])
    if not dataset.classes:
        return 1 - np.mean((y - outputs[:, 0]) ** 2) / y.var() >= 0.9
    answers = outputs.argmax(axis=1) if outputs.shape[1] > 1 else outputs[:, 0] > 0.5
    return np.mean(answers == y) >= (1 if dataset.complete else 0.95)


@pytest.mark.parametrize("data", LISTED)
@pytest.mark.slow
def test_the_preset_solves_its_dataset_on_19_of_20_seeds(data):
    runs = {seed: train(Settings(data=data, seed=seed)) for seed in SEEDS}
    failed = [seed for seed, run in runs.items() if not solves(run)]
    assert len(failed) <= 1
    assert failed == [seed for seed, run in runs.items() if not run.solved]


@pytest.mark.parametrize(("data", "learned"), [("and", True), ("xor", False)])
def test_with_no_hidden_layer_and_is_learned_and_xor_is_not(data, learned):
    for seed in range(5):
        assert solves(train(Settings(data=data, hidden=(), seed=seed))) == learned


@pytest.mark.parametrize(("data", "feature"), [("circle", "x1sq,x2sq"), ("quadrants", "x1x2")])
def test_the_right_features_solve_curved_data_with_no_hidden_layer(data, feature):
    assert solves(train(Settings(data=data, hidden=(), features=feature)))
    assert not solves(train(Settings(data=data, hidden=())))


@pytest.mark.parametrize("data", TRUTH_TABLES)
def test_a_gate_is_its_truth_table(data):
    dataset = TOYS[data].sample(500, 0.3, seed=7)
    assert dataset.inputs.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert dataset.targets[:, 0].tolist() == [TRUTH_TABLES[data](*row) for row in dataset.inputs]


@pytest.mark.parametrize("data", GENERATED)
def test_even_the_noisiest_sample_has_its_points_in_view(data):
    dataset = TOYS[data].sample(2000, 0.5, seed=3)
    assert len(dataset.inputs) == len(dataset.targets) == 2000
    assert np.abs(dataset.inputs).max() <= 6
    assert np.isfinite(dataset.targets).all()


@pytest.mark.parametrize("data", GENERATED)
def test_a_sample_is_decided_by_its_seed_and_its_noise(data):
    sample = TOYS[data].sample
    assert sample(200, 0.1, seed=1) == sample(200, 0.1, seed=1)
    assert sample(200, 0.1, seed=1) != sample(200, 0.1, seed=2)
    assert sample(200, 0.1, seed=1) != sample(200, 0.4, seed=1)


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        ("circle", lambda x, y: np.hypot(x, y) < 3),
        ("quadrants", lambda x, y: x * y > 0),
        ("plane", lambda x, y: (x + y) / 10),
        ("sine", np.sin),
    ],
)
def test_without_noise_the_targets_follow_the_rule(data, rule):
    dataset = TOYS[data].sample(300, 0.0, seed=1)
    np.testing.assert_allclose(dataset.targets[:, 0], rule(*dataset.inputs.T))


def test_the_circles_preset_still_learns_when_only_the_activation_becomes_relu():
    assert train(Settings(data="circle", activation="relu")).solved


def test_each_dataset_has_one_short_sentence_of_its_own():
    sentences = [toy.help for toy in TOYS.values()]
    assert len(set(sentences)) == len(TOYS)
    assert all(text.endswith(".") and text.count(".") == 1 and len(text) < 80 for text in sentences)
