"""A newly opened table learns about as well as a linear model, and better where that fails."""

from itertools import product

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import r2_score

from playground import train
from playground.data.dataset import Column, Dataset
from playground.experiment.links import read_link
from playground.experiment.view import View
from playground.workspace.own_data import on_table
from playground.workspace.workspace import Workspace


def table_of(x, y, classify=False):
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float).reshape(len(x), -1)
    columns = tuple(Column(f"x{k}") for k in range(x.shape[1]))
    classes = tuple(map(str, np.unique(y))) if classify else ()
    return Dataset(x, y, columns, tuple(f"y{k}" for k in range(y.shape[1])), classes)


def weak_inputs():
    random = np.random.default_rng(1)
    x = random.normal(size=(150, 12))
    return table_of(x, x.sum(axis=1) + random.normal(0, 1.5, 150))


def noisy_classes():
    random = np.random.default_rng(1)
    x = random.normal(size=(300, 13))
    return table_of(x, x.sum(axis=1) + random.normal(0, 2.5, 300) > 0, classify=True)


def wave():
    random = np.random.default_rng(1)
    x = random.uniform(0, 2 * np.pi, (40, 1))
    return table_of(x, np.sin(x) + random.normal(0, 0.1, x.shape))


def lead_over_linear(table):
    """The network's test accuracy or R², less a linear model's, averaged over five splits."""
    leads = []
    for seed in range(1, 6):
        run = train(on_table(table).edited(0, data_seed=seed)[0])
        seen, unseen, y = run.problem.train, run.problem.test, table.targets[:, 0]
        if table.classes:
            linear, score = LogisticRegression(), run.metrics().test_score
        else:
            linear = LinearRegression()
            score = r2_score(y[unseen.rows], run.predict(table.inputs[unseen.rows]))
        leads.append(score - linear.fit(seen.x, y[seen.rows]).score(unseen.x, y[unseen.rows]))
    return np.mean(leads)


LINEAR = {
    "many weak inputs": weak_inputs(),
    "noisy classes": noisy_classes(),
    "diabetes": table_of(*datasets.load_diabetes(return_X_y=True)),
    "iris": table_of(*datasets.load_iris(return_X_y=True), classify=True),
    "wine": table_of(*datasets.load_wine(return_X_y=True), classify=True),
}
CURVED = {
    "wave": wave(),
    "rings": table_of(*datasets.make_circles(100, noise=0.1, factor=0.5, random_state=1), True),
    "Friedman": table_of(*datasets.make_friedman1(400, noise=1, random_state=1)),
}


@pytest.mark.parametrize("name", LINEAR)
def test_the_defaults_come_close_to_a_linear_model(name):
    assert lead_over_linear(LINEAR[name]) > -0.03


@pytest.mark.parametrize("name", CURVED)
def test_the_defaults_beat_a_linear_model_on_a_curved_pattern(name):
    assert lead_over_linear(CURVED[name]) > 0.05


def test_a_link_carries_the_penalty_and_one_that_names_none_has_none():
    table = LINEAR["many weak inputs"]
    link = on_table(table).to_link()
    assert read_link(link, [table])[0].settings.penalty == "l2"
    [named] = [pair for pair in link[1:].split("&") if pair.startswith("table=")]
    by_hand = f"?data=table&output=linear&loss=squared&{named}"
    assert read_link(by_hand, [table])[0].settings.penalty == "none"


def test_parity_of_four_bits_is_learned_from_all_its_rows():
    bits = np.array(list(product((0, 1), repeat=4)))
    parity = on_table(table_of(bits, bits.sum(axis=1) % 2, classify=True))
    assert train(parity.edited(0, train_share=1, eta=0.1, epochs=2000)[0]).solved


def r2_after_choosing(table, **settings):
    workspace = Workspace(on_table(table), View())
    for name, value in settings.items():
        workspace.edit(**{name: value})
    predicted = train(workspace.experiment).predict(table.inputs)
    return r2_score(table.targets, predicted, multioutput="raw_values").min()


@pytest.mark.parametrize(("size", "bits"), [(8, 3), (10, 4)])
def test_an_encoder_is_learned_with_a_logistic_output_chosen_after_opening(size, bits):
    encoder = table_of(np.eye(size), np.eye(size))
    units = {"hidden": (bits,), "activation": "logistic", "output": "logistic"}
    assert r2_after_choosing(encoder, **units, eta=0.5, epochs=3000, train_share=1) > 0.98


def test_a_binary_target_is_learned_beside_one_in_large_units():
    x = np.random.default_rng(1).uniform(1000, 2000, (100, 2))
    assert r2_after_choosing(table_of(x, np.column_stack([x[:, 0] > 1500, 90 * x[:, 1]]))) > 0.8


def test_binary_targets_stay_in_a_logistic_outputs_reach_with_inputs_in_large_units():
    x = np.random.default_rng(1).uniform(1000, 2000, (200, 2))
    assert r2_after_choosing(table_of(x, x > 1500), output="logistic", eta=0.1) > 0.8
