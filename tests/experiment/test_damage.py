"""Whatever is done to a link or a saved experiment, it gives a run or a BadInputError."""

import json
from collections import Counter
from random import Random
from urllib.parse import parse_qsl

import pytest

from playground import Experiment, Run, Settings
from playground.data.drawing import traced
from playground.data.own import fingerprint
from playground.data.stored import to_json
from playground.errors import BadInputError
from playground.experiment.changes import Change, Weights
from playground.experiment.formats.query import query_of
from playground.experiment.formats.saved import read_saved, write_saved
from playground.experiment.links import read_link, write_link
from playground.experiment.view import View
from playground.export.network_file import network_file
from playground.export.results import history_csv, predictions_csv
from playground.player.figure_spec import figure_spec
from playground.values.packing import pack
from playground.workspace.own_data import on_table
from playground.workspace.saved_files import open_saved, restore_weights
from playground.workspace.workspace import Workspace
from tests.awkward import NAMES, awkward_table

TRIES = 250
ODD_TEXT = (*NAMES, "", " ", "0", "-1", "nan", "inf", "1e999", "٣", "9" * 5000, ",", ":", "\0")
ODD_TEXT += ("none", "full", "softmax", "step", "drawn", "table", "x2", "1:b1.1:1e6", "3:AAAA")
ODD_VALUES = (None, True, 0, 1, 2, -1, 0.5, 1e100, 1e308, 5e-324, 10**400, "\ud800", [], {})
ODD_VALUES += ([[]], [1, 0], [0, 5e-324], [None], ["a"], {"values": []})
DOTS = Experiment(Settings(data="line", points=6)).dataset()
EXPERIMENTS = {
    "toy": Experiment(
        Settings(data="xor", hidden=(1,)),
        (Change(1, "eta", 0.1), Change(2, "w1.1.2", 3)),
        (Weights(2, (0.1, 0.2, 0.3, 0.4, 0.5)),),
    ),
    "drawn": Experiment(
        Settings(data="drawn", features="x1", output="linear", hidden=(1,)), own=traced(DOTS)
    ),
    "table": on_table(awkward_table()).edited(0, hidden=(1,))[0],
}


def damaged_bytes(raw, random):
    """Cut short, or with a stretch removed, doubled or overwritten."""
    start = random.randrange(len(raw))
    end = start + random.choice((1, 1, 3, 20))
    middle = random.choice((b"", raw[start:end] * 2, random.randbytes(1), b"7", b"-"))
    return raw[:start] + (middle + raw[end:] if random.random() < 0.9 else b"")


def damaged_value(value, random):
    """A copy of a JSON value with one part, at any depth, removed or replaced."""
    if not (value and isinstance(value, dict | list)) or random.random() < 0.1:
        return random.choice(random.choice((ODD_TEXT, ODD_VALUES)))
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = damaged_value(copy[key], random)
    return copy


def damaged_link(experiment, random):
    own = experiment.own
    link = write_link(experiment, View(epoch=2, shared_table=fingerprint(own) if own else ""))
    keys, way = dict(parse_qsl(link[1:])), random.randrange(3)
    if way == 0:
        return damaged_bytes(link.encode(), random).decode(errors="replace")
    if way == 1 and own:
        keys["own"] = pack(damaged_value(to_json(own), random))
    else:
        keys[random.choice([*keys, "changes", "weights", "own", "table"])] = random.choice(ODD_TEXT)
    return query_of(list(keys.items()))


def damaged_file(raw, random):
    if random.random() < 0.3:
        return damaged_bytes(raw, random)
    return json.dumps(damaged_value(json.loads(raw), random)).encode()


def use(workspace):
    """Train a little, and make what the pages would."""
    epoch = workspace.run.seek(3)
    json.dumps(figure_spec(workspace.run, workspace.view), allow_nan=False)
    for export in (history_csv, predictions_csv, network_file):
        export(workspace.run, epoch)
    assert read_saved(write_saved(workspace.run, View(epoch=epoch))).view.epoch == epoch


def outcomes(attempt):
    counts = Counter()
    for seed in range(TRIES):
        try:
            workspace = attempt(Random(seed))
        except BadInputError:
            counts["refused"] += 1
        else:
            use(workspace)
            counts["opened"] += 1
    return counts


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_damaged_link_opens_or_is_refused(name):
    counts = outcomes(lambda random: Workspace(*read_link(damaged_link(EXPERIMENTS[name], random))))
    assert min(counts["opened"], counts["refused"]) >= 10


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_damaged_file_opens_or_is_refused(name):
    raw = write_saved(Run(EXPERIMENTS[name]), View(epoch=2, log=True))

    def attempt(random):
        saved, workspace = read_saved(damaged_file(raw, random)), Workspace(Experiment(), View())
        open_saved(workspace, saved)
        workspace.run.seek(workspace.epoch)
        restore_weights(workspace, saved)
        return workspace

    counts = outcomes(attempt)
    assert min(counts["opened"], counts["refused"]) >= 10
