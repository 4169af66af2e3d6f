"""A saved experiment gives back the very moment that was saved, or says why it cannot."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground import Experiment, Run, Settings
from playground.data.dataset import Column, Dataset
from playground.errors import BadInputError
from playground.experiment.changes import Change, Weights
from playground.experiment.formats.saved import MAX_SAVED_BYTES, read_saved, write_saved
from playground.experiment.settings import SETTINGS, UNWRITTEN
from playground.experiment.view import View
from playground.workspace.own_data import on_table
from playground.workspace.saved_files import open_saved, restore_weights
from playground.workspace.workspace import Workspace
from tests.awkward import awkward_table

STORY = Experiment(
    Settings(data="xor", hidden=(2,), eta=1 / 3),
    (Change(3, "alpha", 0.5), Change(6, "w1.1.2", 2), Change(30, "eta", 0.1)),
    (Weights(0, (0.1 + 0.2, -1.0, 0.5, 0.7, 0.0, 0.1, 1.0, -1.0, 5e-324)),),
)
OTHER_WEIGHTS = [0.5, -0.5, 1.0, 2.0, 0.0, 0.25, -1.0, 1.5, 0.125]


def saved_file(experiment=STORY, at=10, **replaced):
    stored = json.loads(write_saved(Run(experiment), View(epoch=at)))
    return json.dumps(stored | replaced).encode()


def opened(raw, comparison=""):
    workspace, saved = (
        Workspace(Experiment(Settings(data="and")), View(), comparison),
        read_saved(raw),
    )
    open_saved(workspace, saved)
    workspace.run.seek(workspace.epoch)
    workspace.show()
    restore_weights(workspace, saved)
    return workspace


def weights_on(workspace):
    return workspace.run.snapshot(workspace.epoch).model.parameters.tolist()


@pytest.mark.parametrize("experiment", [STORY, on_table(awkward_table())])
def test_the_experiment_the_view_and_the_weights_survive_exactly(experiment):
    run, view = Run(experiment), View(epoch=10, log=True, speed="max", across=2)
    saved = read_saved(write_saved(run, replace(view, play=True)))
    assert (saved.experiment, saved.view) == (experiment, view)
    assert saved.weights == Weights(10, tuple(run.snapshot(10).model.parameters))


def test_the_file_is_json_with_every_setting_on_its_own_line():
    workspace = Workspace(STORY, View(epoch=10), "pins")
    raw = write_saved(workspace.run, workspace.view)
    stored = json.loads(raw)
    assert stored["settings"].keys() == SETTINGS.keys() - UNWRITTEN.keys()
    assert stored["changes"] == ["3:alpha:0.5", "6:w1.1.2:2", "30:eta:0.1"]
    assert (stored["version"], stored["epoch"], stored["view"]) == (1, 10, {})
    assert '    "hidden": "2",' in raw.decode().splitlines()


def test_a_run_that_stops_early_is_saved_at_its_last_epoch():
    assert read_saved(saved_file(Experiment(Settings(epochs=4)), at=99)).view.epoch == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_windows_editor_reads_the_same(encoding):
    raw = write_saved(Run(on_table(awkward_table(("é", "猫")))), View(epoch=2))
    assert read_saved(raw.decode().replace("\n", "\r\n").encode(encoding)) == read_saved(raw)


def test_a_setting_left_out_takes_its_neutral_value_and_not_the_preset():
    raw = saved_file(Experiment(), settings={"data": "xor"})
    assert read_saved(raw).experiment.settings.eta == 0.03


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": "other"}, "not an experiment"),
        ({"version": 2}, "newer release"),
        ({"version": True}, '"version"'),
        ({"settings": {"batch_norm": "0.5"}}, "'batch_norm'.*newer release"),
        ({"settings": {"eta": "99"}}, "eta must be"),
        ({"settings": {"data": "table"}}, "needs the data"),
        ({"view": {"shared_table": "abc"}}, "'shared_table'"),
        ({"changes": ["3:w8.1.1:0"]}, "does not have"),
        ({"changes": ["3:eta:1"] * 2000}, "8 kB"),
        ({"epoch": -1}, "epoch must be"),
        ({"epoch": 1001}, "ends before epoch 1,001"),
        ({"weights": [1, 2]}, "9 numbers"),
        ({"weights": [float("nan")] * 9}, "every weight"),
        ({"weights": ["1"] * 9}, "every weight"),
        ({"kept_weights": [{"epoch": 2}]}, '"values"'),
        ({"data": {"inputs": 3}}, "data is damaged"),
    ],
)
def test_damage_is_refused_with_its_cause(damage, cause):
    with pytest.raises(BadInputError, match=cause):
        read_saved(saved_file(**damage))


@pytest.mark.parametrize(
    ("unit", "count", "cause"),
    [
        (b"", 0, "JSON"),
        (b"\xff", 9, "JSON"),
        (b"[", 100_000, "JSON"),
        (b"[],", 1_000_001, "2,000,000 values"),
        (b" ", 40_000_001, "40 MB"),
    ],
)
def test_other_files_are_refused(unit, count, cause):
    with pytest.raises(BadInputError, match=cause):
        read_saved(unit * count)


def test_the_largest_table_and_network_fit_the_file_and_the_file_fits_an_upload():
    def size(rows):
        longest = np.full((rows, 76), -1.2345678901234567e-100)
        columns = tuple(Column("猫" * 200) for _ in range(64))
        table = Dataset(longest[:, :64], longest[:, 64:], columns, ("猫" * 200,) * 12)
        experiment, _ = on_table(table).edited(0, hidden=(32,) * 8)
        raw = write_saved(Run(experiment), View())
        return np.array([len(raw), sum(map(raw.count, b",[{"))])

    small, larger = size(100), size(200)
    assert (small + 199 * (larger - small) < [MAX_SAVED_BYTES, 2_000_000]).all()  # 20,000 rows
    config = tomllib.loads((Path(__file__).parents[3] / ".streamlit/config.toml").read_text())
    assert config["server"]["maxUploadSize"] * 2**20 > MAX_SAVED_BYTES


def test_a_retraining_that_agrees_adds_no_weights():
    workspace = opened(saved_file())
    assert (workspace.experiment, workspace.epoch, workspace.run.drifted) == (STORY, 10, set())


def test_saved_weights_win_over_a_retraining_that_differs_and_can_be_saved_again():
    workspace = opened(saved_file(weights=OTHER_WEIGHTS))
    assert (workspace.epoch, weights_on(workspace), workspace.run.drifted) == (
        10,
        OTHER_WEIGHTS,
        {10},
    )
    assert opened(write_saved(workspace.run, workspace.view)).experiment == workspace.experiment


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"tolerance": 10}, "tolerance"),
        ({"eta": 1e-6, "patience": 2}, "plateau"),
        ({"eta": 10, "activation": "linear", "output": "linear"}, "diverged"),
    ],
)
def test_saved_weights_win_over_a_retraining_that_stops_short(settings, reason):
    experiment = Experiment(Settings(data="xor", hidden=(2,), **settings))
    retrained = Run(experiment)
    assert (retrained.seek(50) < 50, retrained.stop_reason) == (True, reason)
    workspace = opened(saved_file(experiment, epoch=50, weights=OTHER_WEIGHTS))
    assert (workspace.epoch, weights_on(workspace), workspace.run.drifted) == (
        50,
        OTHER_WEIGHTS,
        {50},
    )


def test_saved_weights_win_at_epoch_0():
    assert weights_on(opened(saved_file(at=0, weights=OTHER_WEIGHTS))) == OTHER_WEIGHTS


def test_a_start_that_no_link_can_hold_leaves_the_workspace_as_it_was():
    raw = saved_file(Experiment(Settings(hidden=(32, 32))), at=0, weights=[0.1] * 1185)
    workspace = Workspace(STORY, View(epoch=3))
    with pytest.raises(BadInputError, match="8 kB"):
        open_saved(workspace, read_saved(raw))
    assert (workspace.experiment, workspace.epoch) == (STORY, 3)


def test_a_cancelled_retraining_stays_where_it_got_to():
    workspace, saved = (
        Workspace(Experiment(), View()),
        read_saved(saved_file(weights=OTHER_WEIGHTS)),
    )
    open_saved(workspace, saved)
    workspace.show(epoch=workspace.run.seek(4))
    restore_weights(workspace, saved)
    assert (workspace.experiment, workspace.epoch, workspace.run.last_epoch) == (STORY, 4, 4)


def test_opening_keeps_the_comparison_and_keeps_a_table_out_of_the_link():
    workspace = opened(saved_file(on_table(awkward_table()), at=2), "pins")
    assert (workspace.comparison, workspace.view.shared_table) == ("pins", "")
    assert "&table=" in workspace.link()
    assert "&own=" not in workspace.link()
