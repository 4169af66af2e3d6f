"""A run stops by its rules, and can give back any epoch."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from playground import Experiment, Run, Settings, train
from playground.errors import BadInputError
from playground.experiment.changes import Weights
from playground.experiment.running import snapshots
from playground.hosts.server.turns import TURNS

SMALL = Settings(data="moons", hidden=(3,), points=24, batch=5, epochs=60, optimizer="adam")


def test_training_stops_at_the_epoch_limit():
    run = train(SMALL)
    assert (run.stop_reason, len(run.losses)) == ("epochs", 61)


def test_training_stops_at_the_first_loss_under_the_tolerance():
    run = train(Settings(data="xor", tolerance=0.01))
    assert run.stop_reason == "tolerance"
    assert run.losses[-1] < 0.01 <= min(run.losses[:-1])


def test_training_stops_on_a_plateau():
    run = train(Settings(data="xor", init="zeros", patience=7))
    assert (run.stop_reason, run.losses) == ("plateau", [0.125] * 8)


def test_a_run_that_reuses_anothers_epochs_inherits_its_wait_on_a_plateau():
    experiment = Experiment(Settings(data="xor", init="zeros", patience=10))
    run = Run(experiment)
    run.seek(6)
    assert run.following(experiment.changed(20, eta=0.1)).seek(99) == 10


def test_a_loss_that_rises_every_epoch_diverges_and_keeps_the_last_good_epoch():
    # On one example with x = 1, η = 2 multiplies the miss by −3 and the loss by 9 each epoch.
    settings = Settings(data="line", eta=2, alpha=0, patience=2)
    run = train(settings, ([[1]], [[1]]), start=[([[0]], [0])])
    assert run.stop_reason == "diverged"
    assert run.losses == [0.5 * 9**epoch for epoch in range(7)]  # the next would pass 1e6
    assert run.predict([[1]]).item() == 1 - 3**6


@pytest.mark.filterwarnings("error")
def test_overflow_within_an_epoch_leaves_no_nan_and_no_warning():
    run = train(Settings(data="sine", activation="linear", eta=10, batch=1))
    assert run.stop_reason == "diverged"
    assert np.isfinite(run.history).all()
    assert np.isfinite(run.predict([[0.5]])).all()


@pytest.mark.parametrize("unit", ["activation", "output"])
def test_no_gradient_passes_a_threshold_to_a_hidden_layer(unit):
    run = train(Settings(**{unit: "step"}))
    assert (run.stop_reason, run.last_epoch) == ("no-gradient", 0)


def test_the_metrics_are_those_of_the_epochs_weights_in_the_datas_own_units():
    run = train(Settings(data="sine", epochs=5))
    data, train_rows = run.problem.dataset, run.problem.train.rows
    misses = run.predict(data.inputs, epoch=3) - data.targets
    mse = [np.mean(misses[rows] ** 2) for rows in (train_rows, run.problem.test.rows)]
    losses = 0.5 * np.array(mse) / data.targets[train_rows].var()
    assert run.metrics(3)[:4] == pytest.approx([*losses, *np.sqrt(mse)])


def test_a_run_trains_only_as_far_as_it_is_asked():
    run = Run(Experiment(SMALL))
    assert run.seek(50, seconds=0) == 1
    assert len(run.parameters(1, 5)) == 5
    assert (run.last_epoch, run.stop_reason) == (5, None)
    assert len(run.parameters(58, 10)) == 3
    assert run.parameters(61, 10) == []


@pytest.mark.parametrize("ask", [Run.metrics, Run.layers])
@pytest.mark.parametrize("epoch", [61, -62])
def test_an_epoch_outside_the_run_is_refused(ask, epoch):
    with pytest.raises(BadInputError, match="epoch must be from 0 to 60"):
        ask(train(SMALL), epoch)


def test_what_a_run_hands_out_cannot_spoil_it():
    run = train(SMALL)
    run.layers()[0].weights[:] = 0
    assert run.layers()[0].weights.all()
    with pytest.raises(ValueError, match="read-only"):
        run.history[:] = 0


def test_kept_weights_are_reached_even_if_a_rule_would_stop_sooner():
    kept = Weights(12, tuple(np.linspace(-1, 1, 13)))
    run = train(Experiment(SMALL.but(tolerance=100), weights=(kept,)))
    assert (run.last_epoch, tuple(run.snapshot().model.parameters)) == (12, kept.values)


def test_threads_that_share_a_run_get_the_same_epochs_from_few_checkpoints(monkeypatch):
    frames = Run(Experiment(SMALL)).parameters(0, 61)
    monkeypatch.setattr(snapshots, "MOST_CHECKPOINTS", 4)
    run = Run(Experiment(SMALL), scheduler=TURNS)
    epochs = np.random.default_rng(0).permutation(61).tolist()
    with ThreadPoolExecutor(4) as pool:
        for epoch, snapshot in zip(epochs, pool.map(run.snapshot, epochs), strict=True):
            assert_array_equal(snapshot.model.parameters, frames[epoch])
