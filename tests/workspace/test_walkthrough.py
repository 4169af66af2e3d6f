import numpy as np
import pytest

from playground import Experiment, Settings, train
from playground.analysis.step.probe import probe
from playground.analysis.step.stages import GRADIENT, Stage, Step, stages
from playground.analysis.step.worked_step import WorkedStep
from playground.errors import BadInputError
from playground.experiment.changes import Change, Place
from playground.experiment.running.run import Run
from playground.experiment.view import View
from playground.workspace.examples import EXAMPLES
from playground.workspace.walkthrough import FIRST, Walkthrough
from playground.workspace.workspace import Workspace

SMALL = {"data": "circle", "points": 46, "batch": 5, "epochs": 6}  # 23 examples: a short last batch


def workspace_at(epoch, *changes, **settings):
    workspace = Workspace(Experiment(Settings(**{**SMALL, **settings}), changes), View(epoch=epoch))
    workspace.run.seek(epoch)
    return workspace


def walk_an_epoch(workspace):
    """Press Next until the epoch changes. Returns each update that was shown."""
    walk, epoch, shown = Walkthrough(), workspace.epoch, {}
    while workspace.epoch == epoch:
        step = walk.follow(workspace)
        shown[step.done] = step
        walk.forward(workspace)
    return list(shown.values())


@pytest.mark.parametrize("optimizer", ["momentum", "nesterov", "adam"])
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
def test_stepping_through_an_epoch_gives_the_trainers_weights_bit_for_bit(optimizer, penalty):
    changes = Change(2, "eta", 0.05), Change(2, "w1.1.2", 1.5)
    workspace = workspace_at(2, *changes, optimizer=optimizer, penalty=penalty, decay="exponential")
    trained = train(workspace.experiment)
    steps = walk_an_epoch(workspace)

    assert [len(step.x) for step in steps] == [5, 5, 5, 5, 3]
    assert workspace.epoch == 3
    weights = trained.snapshot(2).model.parameters
    for step in steps:
        assert step.before.parameters.tobytes() == weights.tobytes()
        if penalty != "l1":
            assert (weights + step.amount).tobytes() == step.after.parameters.tobytes()
        weights = step.after.parameters
    assert weights.tobytes() == trained.snapshot(3).model.parameters.tobytes()


@pytest.mark.parametrize("decay", ["none", "exponential"])
def test_after_a_stop_the_walk_shows_the_epoch_that_carrying_on_trains(decay):
    workspace = workspace_at(6, decay=decay)
    last = walk_an_epoch(workspace)[-1]
    assert workspace.settings.epochs == 12
    assert last.after.parameters.tobytes() == workspace.run.snapshot(7).model.parameters.tobytes()


def test_back_retraces_next_across_updates_and_epochs():
    workspace, walk, trail = workspace_at(0, batch=12), Walkthrough(), []
    while workspace.epoch < 2:
        trail.append((workspace.epoch, walk.done, walk.stage))
        walk.forward(workspace)
    for earlier in reversed(trail):
        walk.back(workspace)
        assert (workspace.epoch, walk.done, walk.stage) == earlier
    walk.back(workspace)
    assert (workspace.epoch, walk.done, walk.stage) == (0, 0, FIRST)


def test_the_walk_stops_short_of_diverging():
    workspace, walk = workspace_at(0, data="line", eta=10, batch=1), Walkthrough()

    def press_on():
        for _ in range(100):
            walk.whole_update(workspace)

    with pytest.raises(BadInputError, match="diverges"):
        press_on()
    with pytest.raises(BadInputError, match="diverges"):
        walk.finish_epoch(workspace)
    assert workspace.epoch == 0
    assert np.isfinite(walk.follow(workspace).before.parameters).all()


def test_with_hidden_thresholds_the_walk_ends_at_the_error():
    workspace, walk = Workspace(EXAMPLES["xor-by-hand"].experiment, View()), Walkthrough()
    for _ in range(9):
        walk.forward(workspace)
    assert (workspace.epoch, walk.stage) == (0, Stage(Step.ERROR))


def test_a_new_rate_keeps_the_place_and_a_new_network_starts_again():
    workspace, walk = workspace_at(0), Walkthrough()
    walk.whole_update(workspace)
    walk.pick_weight(Place(1, 1, 3))
    workspace.edit(eta=0.2)
    assert walk.follow(workspace).recipe.eta == 0.2
    assert (walk.done, walk.stage, walk.place) == (1, GRADIENT, Place(1, 1, 3))
    workspace.edit(batch="full")
    assert walk.follow(workspace).done == 0
    workspace.edit(hidden=())
    walk.follow(workspace)
    assert (walk.stage, walk.weight) == (FIRST, Place(0, 0, 0))


def test_next_reveals_hidden_answers_one_by_one_before_it_moves_on():
    workspace, walk, seen = workspace_at(0), Walkthrough(hiding=True), []
    for _ in range(4):
        seen.append(
            (stages(workspace.run.architecture).index(walk.stage), walk.hides(0), walk.hides(1))
        )
        walk.forward(workspace)
    assert seen == [(0, True, True), (0, False, True), (0, False, False), (1, True, True)]


def test_on_a_quadratic_the_gap_from_the_predicted_change_grows_as_eta_squared():
    step = WorkedStep(workspace_at(0, data="line", batch="full").run, 0)
    small, large = (step.effect(eta) for eta in (0.1, 0.3))
    assert small.predicted == pytest.approx(-0.1 * (step.gradient**2).sum())
    assert large.real - large.predicted == pytest.approx(9 * (small.real - small.predicted))


def test_the_probe_reads_the_net_inputs_of_xor_by_hand():
    run = Run(EXAMPLES["xor-by-hand"].experiment)
    network = run.snapshot(0).model
    readings = [probe(run.problem, network, row) for row in ((0, 0), (0, 1), (1, 0), (1, 1))]
    assert [each.nets[-1] for each in readings] == pytest.approx([-0.5, 0.1, 0.1, -0.1])
    assert readings[1].outputs.tolist() == [0, 1, 1, 0, 1]


def test_the_probe_takes_and_gives_the_datas_own_units():
    run = train(Settings(data="line", noise=0))
    dataset = run.problem.dataset
    reading = probe(run.problem, run.snapshot().model, tuple(dataset.inputs[0]))
    assert reading.prediction == pytest.approx(dataset.targets[0], abs=0.05)
