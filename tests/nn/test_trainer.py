"""Batches, optimisers and penalties, against scikit-learn and against theory."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPClassifier, MLPRegressor

from playground import Experiment, Settings, train
from playground.nn.trainer import Recipe, batches, shuffled_order

EPOCHS = 25
TASKS = {
    "regression": {"output": "linear", "loss": "squared"},
    "two classes": {"output": "logistic", "loss": "cross-entropy"},
    "three classes": {"output": "softmax", "loss": "cross-entropy"},
}


def examples(task):
    """30 rows: x, y, and y as scikit-learn wants it."""
    x = np.random.default_rng(0).normal(size=(30, 3))
    if task == "regression":
        y = np.column_stack([np.sin(x[:, 0]), x[:, 1] * x[:, 2]])
        return x, y, y
    if task == "two classes":
        labels = (x[:, 0] * x[:, 1] > 0).astype(int)
        return x, labels[:, None], labels
    return x, np.eye(3)[x.argmax(axis=1)], x.argmax(axis=1)


def scikit_learn(settings, start, x, y):
    oracle = (MLPRegressor if settings.output == "linear" else MLPClassifier)(
        hidden_layer_sizes=settings.hidden,
        activation={"linear": "identity"}.get(settings.activation, settings.activation),
        solver="adam" if settings.optimizer == "adam" else "sgd",
        nesterovs_momentum=settings.optimizer == "nesterov",
        learning_rate_init=settings.eta,
        momentum=settings.alpha,
        beta_1=settings.alpha,
        batch_size=settings.batch,
        alpha=settings.strength * settings.batch if settings.penalty == "l2" else 0,
        shuffle=False,
        warm_start=True,
        n_iter_no_change=10 * EPOCHS,
        max_iter=1,
    ).fit(x, y)
    oracle.coefs_ = [weights.T.copy() for weights, _ in start]
    oracle.intercepts_ = [biases.copy() for _, biases in start]
    return oracle.set_params(max_iter=EPOCHS).fit(x, y)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("optimizer", ["momentum", "nesterov", "adam"])
@pytest.mark.parametrize(
    "recipe",
    [
        {"activation": "tanh", "batch": 30, "alpha": 0},
        {"activation": "tanh", "batch": 7},  # the last batch has two examples
        {"activation": "logistic", "batch": 1, "alpha": 0.5},
        {"activation": "linear", "batch": 10, "hidden": ()},
        {"activation": "relu", "batch": 10, "penalty": "l2", "strength": 0.05},
    ],
    ids=["plain", "mini-batches", "online", "no hidden layer", "l2"],
)
def test_training_matches_scikit_learn(task, optimizer, recipe):
    x, y, labels = examples(task)
    shared = {"hidden": (5, 4), "eta": 0.01, "order": "fixed", "epochs": EPOCHS, "tolerance": 0}
    settings = Settings(optimizer=optimizer, **TASKS[task], **shared | recipe)
    run = train(settings, examples=(x, y))
    oracle = scikit_learn(settings, run.layers(0), x, labels)
    for ours, weights, biases in zip(run.layers(), oracle.coefs_, oracle.intercepts_, strict=True):
        assert_allclose(ours.weights, weights.T, rtol=0, atol=1e-10)
        assert_allclose(ours.biases, biases, rtol=0, atol=1e-10)


@pytest.mark.parametrize(
    ("penalty", "expected"), [("l1", [0.95, -0.95, 0, 0]), ("l2", [0.95, -0.95, 0.019, -0.019])]
)
def test_a_penalty_shrinks_weights_and_spares_biases_and_the_loss(penalty, expected):
    settings = Settings(data="plane", eta=0.1, epochs=1, penalty=penalty, strength=0.5)
    # With inputs of 0 and the right bias, the error has no gradient: only the penalty acts.
    run = train(settings, (np.zeros((1, 4)), [[3]]), start=[([[1, -1, 0.02, -0.02]], [3])])
    assert_allclose(run.snapshot().model.parameters, [*expected, 3])
    assert run.losses == [0, 0]


def test_l1_acts_after_the_update():
    settings = Settings(data="plane", eta=0.1, epochs=1, penalty="l1", strength=0.5)
    run = train(settings, ([[1]], [[2]]), start=[([[0]], [0])])
    assert_allclose(run.snapshot().model.parameters, [0.2 - 0.05, 0.2])


@pytest.mark.parametrize("alpha", [0, 0.5, 0.9])
def test_momentum_is_stable_just_while_eta_times_curvature_is_under_2_plus_2_alpha(alpha):
    settings = Settings(data="line", hidden=(), batch="full", scale="none", epochs=2000)
    problem = Experiment(settings).problem()
    x = np.column_stack([problem.train.x, np.ones(len(problem.train))])
    bound = (2 + 2 * alpha) / np.linalg.eigvalsh(x.T @ x / len(x)).max()
    under = train(settings.but(alpha=alpha, eta=0.99 * bound))
    least_squares = np.linalg.lstsq(x, problem.train.y[:, 0], rcond=None)[0]
    assert_allclose(under.snapshot().model.parameters, least_squares, atol=1e-8)
    assert train(settings.but(alpha=alpha, eta=1.01 * bound)).stop_reason == "diverged"


def dealt(*, shuffled=True, seed=1, epoch=0):
    order = shuffled_order(10, Recipe(0.1, 0, 4, shuffled, seed=seed, epoch=epoch))
    return [rows.tolist() for rows in batches(order, 4)]


def test_fixed_order_deals_the_rows_as_they_come():
    assert dealt(shuffled=False, epoch=3) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


def test_a_shuffle_deals_every_row_once_and_depends_on_seed_and_epoch():
    assert sorted(np.concatenate(dealt())) == list(range(10))
    assert dealt() == dealt()
    assert dealt(epoch=1) != dealt() != dealt(seed=2)
