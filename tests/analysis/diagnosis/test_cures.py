"""Following the advice works: each diagnosis is tested by taking its advice, over several seeds."""

import numpy as np
import pytest

from playground import Experiment, train
from playground.analysis.diagnosis.diagnosis import diagnose
from playground.analysis.diagnosis.status import status
from playground.data.dataset import Column, Dataset
from playground.experiment.links import read_link
from playground.experiment.settings import MAX_EPOCHS
from playground.experiment.view import View
from playground.export.replay import ReplayPart, replay_file
from playground.workspace.actions import ACTIONS
from playground.workspace.own_data import on_table
from playground.workspace.workspace import Workspace

SEEDS = [2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (3, 4, 5))]
WRECKED_SINE = "data=sine&changes=16:eta:3"
BACK_TO_16 = "Go back to epoch 16 and use η = 0.03"

# The link, words of its sentence, and its button.
CURES = [
    (WRECKED_SINE, "Diverged at η = 3, set at epoch 16.", BACK_TO_16),
    ("data=sine&changes=5:eta:0.02,16:eta:3", "epoch 16", "Go back to epoch 16 and use η = 0.02"),
    ("data=plane&changes=8:eta:5,9:eta:10", "η = 10", "Go back to epoch 9 and use η = 0.05"),
    ("data=plane&eta=10", "Diverged at η = 10.", "Restart with η = 0.05"),
    ("data=plane&eta=10&changes=3:eta:9", "η = 10, used at the start", "Restart with η = 0.05"),
    (
        "data=plane&changes=8:eta:9,11:eta:10",
        "η = 9, set at epoch 8",
        "Go back to epoch 8 and use η = 0.05",
    ),
    (
        "data=circle&eta=0.5&penalty=l2&strength=10",
        "η × L2 strength = 0.5 × 10",
        "Restart with η = 0.03 and strength 0.001",
    ),
    (
        "data=line&eta=0.5&changes=5:penalty:l2,5:strength:10",
        "η × L2 strength = 0.5 × 10, set at epoch 5",
        "Go back to epoch 5 and use strength 0.001",
    ),
    (
        "data=sine&activation=relu&changes=20:w1.1.1:1000",
        "the weights set at epoch 20",
        "Go back to epoch 19 and drop the later changes",
    ),
    ("task=wave&activation=linear&length=30&eta=3", "Diverged", "Restart with η = 0.03"),
    ("data=circle&eta=3&epochs=100", "oscillating", "Restart with η = 0.03"),
    ("data=line&eta=3.805&epochs=100", "growing", "Restart with η = 0.05"),
    ("data=sine&changes=20:alpha:0.999", "α = 0.999", "Go back to epoch 20 and use α = 0.9"),
    ("data=circle&eta=3&epochs=120&changes=40:eta:0.03", "η = 3", "Restart with η = 0.03"),
    ("data=circle&hidden=8&activation=relu&eta=3&epochs=100", "η = 3", "Restart with η = 0.03"),
    (
        "data=line&changes=5:w1.1.1:1000,6:eta:0.00001&epochs=100",
        "far above",
        "Go back to epoch 4 and drop the later changes",
    ),
    (
        "data=circle&changes=20:penalty:l2,20:strength:1",
        "almost 0",
        "Go back to epoch 20 and use strength 0.001",
    ),
    ("data=xor&init=zeros", "identical", "Restart with Glorot weights"),
    ("data=circle&activation=linear&epochs=100", "Linear units", "Restart with Tanh"),
    ("data=xor&eta=0.00001&epochs=200", "hardly falling", "Restart with η = 0.5"),
    ("data=xor&eta=0.05&decay=exponential", "decayed", "Restart with no decay of η"),
    ("data=line&hidden=4&output=logistic&epochs=200", "reach", "Restart with a linear output"),
    (
        "data=circle&hidden=4,4,4,4,4,4&activation=logistic&epochs=80",
        "vanishes",
        "Restart with Tanh",
    ),
]


def at_the_end(link):
    return played(Workspace(*read_link(f"?{link}")))


def played(workspace):
    workspace.show(epoch=workspace.run.seek(MAX_EPOCHS))
    return workspace


def said(workspace):
    return status(
        workspace.run,
        workspace.epoch,
        workspace.run.snapshot(workspace.epoch).model.parameters,
        workspace.view,
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("link", "words", "label"), CURES)
def test_the_button_and_then_play_solve_the_task(link, words, label, seed):
    workspace = at_the_end(f"{link}&seed={seed}")
    assert words in said(workspace).text
    assert said(workspace).cure.label == label
    ACTIONS["cure"](workspace)
    assert played(workspace).run.solved


@pytest.mark.parametrize("seed", SEEDS)
def test_large_numbers_that_were_left_unscaled_get_the_blame(seed):
    x = np.random.default_rng(0).uniform(0, 5000, (60, 1))
    table = on_table(Dataset(x, 3 * x, (Column("x"),), ("y",)))
    workspace = played(Workspace(table.edited(0, scale="none", hidden=(), seed=seed)[0], View()))
    assert "unscaled data" in said(workspace).text
    ACTIONS["cure"](workspace)
    assert played(workspace).run.solved


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("link", "words", "edit"),
    [
        ("data=circle&hidden=none&epochs=100", "a hidden layer", {"hidden": (4,)}),
        ("data=circle&hidden=none&epochs=100", "more features", {"features": "x1,x2,x1sq,x2sq"}),
        ("data=circle&hidden=2", "more hidden units", {"hidden": (6,)}),
        ("task=parity&memory=0", "Memory on", {"memory": True}),
        ("data=circle&activation=relu&hidden=1&changes=0:b1.1:-9", "units", {"hidden": (8,)}),
    ],
)
def test_advice_in_words_solves_the_task(link, words, edit, seed):
    workspace = at_the_end(f"{link}&seed={seed}")
    assert words in said(workspace).text
    workspace.edit(**edit)
    assert played(workspace).run.solved


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edit", [{"penalty": "l2"}, {"train_share": 0.5}])
def test_the_advice_on_overfitting_lowers_the_test_loss(edit, seed):
    workspace = at_the_end(f"data=circle&noise=0.3&train_share=0.1&hidden=8,8&seed={seed}")
    assert "Try L2 regularisation, or more training points." in said(workspace).text
    before = workspace.run.metrics().test_loss
    workspace.restart()
    workspace.edit(**edit)
    assert played(workspace).run.metrics().test_loss < before


def test_new_weights_get_most_starts_off_a_local_minimum():
    workspace = at_the_end("data=xor&hidden=2&seed=1")
    assert "New weights" in said(workspace).text
    solved = []
    for _ in range(10):
        workspace.new_weights()
        solved.append(played(workspace).run.solved)
    assert sum(solved) >= 4


def test_a_cure_is_offered_in_mid_run_too():
    run = train(Experiment.from_link("?data=circle&changes=16:eta:3&epochs=100"))
    assert diagnose(run, 70, run.snapshot(70).model.parameters).cure.label == BACK_TO_16


def test_the_cure_leaves_no_trace_of_the_harm_and_undo_takes_it_back():
    workspace = at_the_end(WRECKED_SINE)
    wrecked = workspace.link()
    ACTIONS["cure"](workspace)
    assert (workspace.experiment, workspace.epoch) == (Experiment.from_link("?data=sine"), 16)
    ACTIONS["cure"](workspace)  # a double click
    workspace.undo()
    assert workspace.link() == wrecked


@pytest.mark.parametrize(
    ("controls", "label"),
    [
        ("eta,timeline", BACK_TO_16),
        ("eta,restart", "Restart with η = 0.03"),
        ("eta,play", None),
        ("all,-eta", None),
    ],
)
def test_a_cure_does_only_what_the_shown_controls_could_do(controls, label):
    workspace = at_the_end(f"{WRECKED_SINE}&controls={controls}")
    cure = said(workspace).cure
    assert (cure and cure.label) == label
    ACTIONS["cure"](workspace)
    assert (played(workspace).run.stop_reason == "diverged") == (label is None)


def test_a_replay_offers_no_cure():
    page = replay_file([ReplayPart(at_the_end(WRECKED_SINE))], "Sine").decode()
    assert "Epoch 17 blows up, so the run ends at 16." in page
    assert "Go back to epoch" not in page
